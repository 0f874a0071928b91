// Joins the checkboxes under one heading into one property.
import { isDisabled } from '../../dom/forms.js';
import { FIELDS } from '../../dom/names.js';
import { matches, query } from '../../dom/node.js';
import { closest, contains, surroundings, within } from '../../dom/tree.js';
import { beginsWith, isExactly } from '../../lexicon/match.js';
import { labelOf, withChoices } from '../../scan/field-state.js';
import type { Page } from '../../scan/page.js';
import { titleBefore } from '../../scan/titles.js';
import { judgeLink } from '../link-rules.js';
import type { Property } from '../target.js';

const BOXES = '[type=checkbox i],[role=checkbox i]';

/** The most of the page that belongs to one checkbox alone. */
function entryOf(box: Element): Element {
  const own = surroundings(box, 6);
  const isShared = (near: Element): boolean =>
    matches(near, 'ul,ol,fieldset,form,[role=group]') ||
    within(near, `:is(${BOXES}):not([aria-hidden=true])`, 40).some(
      (other) => !contains(box, other) && !contains(other, box),
    );
  const shared = own.findIndex(isShared);
  return own[shared < 0 ? own.length - 1 : shared - 1] ?? box;
}

function follows(entry: Element, earlier: Element): boolean {
  let before = entry.previousElementSibling;
  while (before && before !== earlier && matches(before, 'label,br,input,:empty,[hidden],:has(:disabled)'))
    before = before.previousElementSibling;
  return before === earlier;
}

/** A button such as "Show more", right after the choices. */
function moreButtonAfter(page: Page, entry: Element): Element | undefined {
  const after = surroundings(entry, 3)
    .flatMap((near) => near.nextElementSibling ?? [])
    .slice(0, 1);
  return after
    .flatMap((near) => (query(near, FIELDS) ? [] : within(near, 'button,a,[role=button]', 4)))
    .find((button) => {
      const {
        wording: [text = ''],
        url,
      } = page.link(button);
      const says = beginsWith(text.replace(/[\d+]+/g, ''), 'more') || /^(show|see|view) all/i.test(text);
      return says && !url && page.view.isShown(button) && !isDisabled(button) && !judgeLink(page, button, 'control');
    });
}

function setOf(page: Page, members: [Property, ...Property[]]): Property[] {
  const [first] = members;
  const entry = entryOf(first.field.element);
  // A facet that the results have narrowed to one choice is still a set.
  if (members.length === 1 && !matches(entry, 'li')) return members;
  const title = titleBefore(page.view, entry);
  if (!title || isExactly(title, 'filter', 'search')) return members;
  const choices = members.map(({ field }) => ({
    label: labelOf(field),
    element: field.element,
    chosen: field.value === true,
  }));
  const state = withChoices({ element: first.field.element, labels: [title] }, choices, true);
  const formerly = members.flatMap(({ name, field }) => {
    const choice = state.choices.find(({ element }) => element === field.element)?.label;
    return choice ? { name, type: 'boolean', choice } : [];
  });
  return [{ ...first, field: { ...state, widget: first.field.widget }, formerly }];
}

export function joinSets(page: Page, properties: Property[]): Property[] {
  const runs: [Property, ...Property[]][] = [];
  let earlier: Element | undefined;
  for (const property of properties) {
    const { type, element } = property.field;
    const entry =
      type === 'boolean' && matches(element, `:is(${BOXES}):not([role=switch])`) ? entryOf(element) : undefined;
    if (entry && earlier && follows(entry, earlier)) runs.at(-1)?.push(property);
    else runs.push([property]);
    earlier = entry;
  }
  return runs
    .flatMap((run) =>
      run[0].field.type === 'boolean' && matches(run[0].field.element, BOXES) ? setOf(page, run) : run,
    )
    .map((property) => {
      const { field } = property;
      const last = field.choices.at(-1)?.element;
      const entry = last && !field.widget.hidesChoices && (matches(last, BOXES) ? entryOf(last) : closest(last, 'li'));
      return entry ? { ...property, field: { ...field, more: moreButtonAfter(page, entry) } } : property;
    });
}
