// Joins the checkboxes under one heading into one property.
import { setOf, type Field } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { matches, query } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { beginsWith, isExactly } from '../../lexicon/match.js';
import { LIMITS } from '../../model/limits.js';
import { judgeLink } from '../../safety/link-rules.js';
import { FIELDS, isDisabled } from '../../tree/roles.js';
import { closest, contains, surroundings, unwrapped, within, wrappedBy } from '../../tree/structure.js';
import { titleBefore } from '../../tree/titles.js';
import type { Property } from '../target.js';

const BOXES = '[type=checkbox i],[role=checkbox i]';

/** The most of the page that belongs to one checkbox alone. */
function entryOf(box: Element): Element {
  const own = surroundings(box, 4);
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
  while (before && before !== earlier && matches(unwrapped(before), 'label,br,input,:empty,[hidden],:has(:disabled)'))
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
      return says && !url && page.tree.isShown(button) && !isDisabled(button) && !judgeLink(page, button, 'control');
    });
}

function joined(page: Page, members: [Property, ...Property[]]): Property[] {
  const [first] = members;
  const entry = entryOf(first.field.element);
  // A facet that the results have narrowed to one choice is still a set.
  if (members.length === 1 && !wrappedBy(entry).some((inner) => matches(inner, 'li'))) return members;
  const title = titleBefore(page.tree, entry);
  if (!title || isExactly(title, 'filter', 'search')) return members;
  // `rename` names it after its title.
  return [{ ...first, name: '', field: setOf(members.map(({ field }) => field) as [Field, ...Field[]], title) }];
}

/** Checkboxes that follow one another are one run. Any other field is a run of its own. */
function runsAmong<Entry extends { field: Field }>(entries: Entry[]): [Entry, ...Entry[]][] {
  const runs: [Entry, ...Entry[]][] = [];
  let earlier: Element | undefined;
  for (const each of entries) {
    const { type, element } = each.field;
    const entry =
      type === 'boolean' && matches(element, `:is(${BOXES}):not([role=switch])`) ? entryOf(element) : undefined;
    if (entry && earlier && follows(entry, earlier)) runs.at(-1)?.push(each);
    else runs.push([each]);
    earlier = entry;
  }
  return runs;
}

/** "Acme" does not say that it filters, but the "Brand" above it may. */
export function* labelSets({ tree }: Page, fields: Field[]): Steps<void> {
  for (const run of runsAmong(fields.slice(0, LIMITS.choices).map((field) => ({ field })))) {
    const title = run.length > 1 && titleBefore(tree, entryOf(run[0].field.element));
    if (title) for (const { field } of run) field.setLabel = title;
    yield;
  }
}

export function joinSets(page: Page, properties: Property[]): Property[] {
  return runsAmong(properties)
    .flatMap((run) =>
      run[0].field.type === 'boolean' && matches(run[0].field.element, BOXES) ? joined(page, run) : run,
    )
    .map((property) => {
      const { field } = property;
      const last = field.choices.at(-1)?.element;
      const entry =
        last && !/^(select|menu)$/.test(field.kind) && (matches(last, BOXES) ? entryOf(last) : closest(last, 'li'));
      return entry ? { ...property, field: { ...field, more: moreButtonAfter(page, entry) } } : property;
    });
}
