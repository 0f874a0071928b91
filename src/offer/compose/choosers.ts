// The groups that change what a page shows without being filters: tabs, a product's variants and folded sections.
import { choicesAmong, hasChoices, labelOf, withChoices, type Field } from '../../controls/field.js';
import { buttonOf } from '../../detect/forms.js';
import { LEARNT } from '../../detect/hints/learned.js';
import type { Page } from '../../detect/page.js';
import { purposeAround } from '../../detect/regions.js';
import { matches, queryAll, rawText, referenced, rootOf, tagOf } from '../../dom/node.js';
import { runsScripts } from '../../dom/scripts.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { fold, mentions } from '../../lexicon/match.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { LIMITS } from '../../model/limits.js';
import { fieldCode, judgeField } from '../../safety/field-rules.js';
import { judgeLink } from '../../safety/link-rules.js';
import { formOf } from '../../tree/forms.js';
import { withoutIconName } from '../../tree/names.js';
import { codeOf, HEADINGS, MENUS } from '../../tree/roles.js';
import { contains, lineage, nearest, parentOf, precedes, surroundings } from '../../tree/structure.js';
import { titleBefore } from '../../tree/titles.js';
import type { Draft } from '../offer.js';
import { named } from '../target.js';

const TABS: Ground = { id: 'choose-tabs', reason: 'It is a list of tabs' };
const VARIANT: Ground = { id: 'choose-variant', reason: "It chooses among a product's variants" };
const RECORD: Ground = { id: 'choose-record', reason: 'Its value titles what is shown below it' };
const SECTIONS: Ground = { id: 'choose-section', reason: 'It unfolds a section of the text' };

const UNFOLDS =
  'details > summary,[aria-expanded]:is([aria-controls],:is(h2,h3,h4,[role=heading]) > *):not([aria-haspopup],[role=tab])';
const MOST_BUTTONS = 200;

interface Chooser {
  field: Field;
  ground: Ground;
}

const sells = (wording: string[]): boolean => wording.some((text) => mentions(text.slice(0, 40), 'collect', 'spend'));

/** Whether pressing it can only choose: it submits nothing, and neither its words nor its markup name a deed. */
function isHarmless(page: Page, element: Element): boolean {
  const { wording } = page.link(element);
  const isQuickAdd = surroundings(element, 3).some(
    (near) => /quick ?(add|buy)|add ?to ?(cart|bag|basket)/.test(codeOf(near)) && tagOf(near) !== 'form',
  );
  return (
    !buttonOf(page.tree, element).submits && !sells(wording) && !isQuickAdd && !judgeLink(page, element, 'control')
  );
}

/** Plain buttons, or anything with a handler, side by side under a title such as "Colour", of which a class marks the chosen one. */
function swatchesAmong(page: Page, buttons: Element[]): Field[] {
  const rows = groupBy(buttons, (button) =>
    lineage(button, 2).find((near) => queryAll(near, 'button,[onclick]').length > 1),
  );
  return [...rows].flatMap(([element, members]) => {
    const title = element && members.length > 1 && titleBefore(page.tree, members[0]).split(':')[0];
    if (!title || !mentions(title, 'facet')) return [];
    return withChoices({ kind: 'group', element, labels: [title] }, choicesAmong(page.tree, members));
  });
}

function variantsAmong(
  page: Page,
  fields: Field[],
  buttons: Element[],
  isFree: (element: Element) => boolean,
): Field[] {
  // With no script to answer it, a choice shows nothing, and only fills in the basket's form.
  if (!runsScripts(page.tree.document)) return [];
  const basketForms = new Set(
    page.forms.filter((form) => form.buttons.some(({ wording }) => sells(wording))).map(({ element }) => element),
  );
  if (basketForms.size === 0 && !buttons.some((button) => sells(page.link(button).wording))) return [];
  const isVariant = (field: Field): boolean => {
    const form = formOf(field.element);
    const words = `${fold(labelOf(field))} ${fieldCode(field)}`;
    if (form && basketForms.has(form)) return !/quantity|qty|menge|anzahl/.test(words);
    // The "Rating" in a form with a purpose of its own, such as a review, is no variant.
    const isOthers = page.forms.some((each) => each.element === form && each.buttons.some(({ submits }) => submits));
    return !isOthers && mentions(words, 'facet') && !/rating|stars/.test(words);
  };
  const unlabelled = (field: Field): Field => ({
    ...field,
    labels: field.labels.map((label) => label.replace(/:.*/, '')),
  });
  const handled = queryAll(page.tree.document, '[onclick]:not(a[href],button,input,label,option,[role])').slice(
    0,
    MOST_BUTTONS,
  );
  const plain = [
    ...buttons.filter((button) => matches(button, 'button:not([role],[aria-expanded])')),
    ...handled.filter((element) => isFree(element) && page.tree.isShown(element)),
  ];
  return [...fields.filter(isVariant).map(unlabelled), ...swatchesAmong(page, plain)];
}

/** Whether a list's value is the heading that follows it, as where it picks the one record that the page shows. */
function picksRecord({ tree }: Page, { element, kind, value }: Field): boolean {
  if (!/select|combobox/.test(kind) || formOf(element) || typeof value !== 'string' || !runsScripts(tree.document))
    return false;
  const heading = queryAll(rootOf(element), HEADINGS)
    .slice(0, 60)
    .find((each) => precedes(element, each) && tree.isShown(each));
  return (
    heading !== undefined &&
    value.length > 2 &&
    `${fold(rawText(heading))} `.startsWith(`${fold(value)} `) &&
    !mentions(tree.heading(), 'settings')
  );
}

function sectionsAmong(page: Page, buttons: Element[], filters: Element[]): Field[] {
  const choices = buttons
    .filter((button) => matches(button, UNFOLDS))
    .flatMap((element) => {
      const isSummary = tagOf(element) === 'summary';
      const panel = isSummary ? parentOf(element) : referenced(element, 'aria-controls')[0];
      if (panel && (matches(panel, MENUS) || filters.some((filter) => contains(panel, filter)))) return [];
      const chosen = matches(element, 'details[open] > summary,[aria-expanded=true]');
      return { label: withoutIconName(page.link(element).wording[0] ?? ''), element, chosen };
    });
  const element = choices[0]?.element;
  return element ? [withChoices({ kind: 'sections', element, labels: ['Section'] }, choices)] : [];
}

export function* addChoosers(draft: Draft): Steps<void> {
  const { page } = draft;
  const { tree, list } = page;
  const properties = [...draft.searches, ...draft.filters].flatMap((target) => target.properties);
  const taken = [...properties, ...draft.parts].map(({ field }) => field.element);
  const closed = new Set(
    draft.withheld.flatMap(({ code, element }) => (/credentials|payment|declared/.test(code) ? element : [])),
  );
  const isFree = (element: Element): boolean =>
    !taken.includes(element) &&
    !nearest(element, (near) => closed.has(near) || matches(near, `${MENUS},header:not(main *),footer,aside`)) &&
    !(list?.isClear && list.hasLinks && list.holds(element)) &&
    !purposeAround(tree, element);
  const all = [...page.looseFields, ...page.forms.flatMap((form) => form.fields)].filter(({ type }) => type === 'one');
  const isTabs = ({ element }: Field): boolean => matches(element, '[role=tablist i]');
  // A menu or a command among tabs says nothing against the others.
  const withoutMenus = (field: Field): Field =>
    isTabs(field)
      ? {
          ...field,
          choices: field.choices.filter(
            ({ element }) =>
              !matches(element, '[aria-haspopup=menu],[aria-haspopup=true]') && isHarmless(page, element),
          ),
        }
      : field;
  const free = yield* mapped(yield* where(all.slice(0, MOST_BUTTONS), (field) => isFree(field.element)), withoutMenus);
  const fields = yield* where(free, (field) => !judgeField(page, field));
  const buttons = yield* where(
    page.inventory.buttons.slice(0, MOST_BUTTONS),
    (button) => isFree(button) && tree.isShown(button),
  );
  const found: Chooser[] = [
    ...fields.filter(isTabs).map((field) => ({ field, ground: TABS })),
    ...variantsAmong(
      page,
      fields.filter((field) => !isTabs(field)),
      buttons,
      isFree,
    ).map((field) => ({ field, ground: VARIANT })),
    ...fields.filter((field) => !isTabs(field) && picksRecord(page, field)).map((field) => ({ field, ground: RECORD })),
    ...fields.filter((field) => page.learned?.hasField('choose', field)).map((field) => ({ field, ground: LEARNT })),
    ...sectionsAmong(page, buttons, taken).map((field) => ({ field, ground: SECTIONS })),
  ];
  const safe = yield* mapped(found.slice(0, LIMITS.properties), ({ field, ground }) => {
    const choices = field.choices
      .slice(0, MOST_BUTTONS)
      .filter(({ element }) => tagOf(element) === 'option' || isHarmless(page, element));
    return hasChoices({ ...field, choices }) ? [{ field: { ...field, choices }, ground }] : [];
  });
  // A product's variant may title it too.
  const choosers = [...groupBy(safe.flat(), ({ field }) => field.element).values()].map(([first]) => first);
  if (choosers.length === 0) return;
  draft.choosers = {
    name: 'choose',
    label: '',
    properties: named(choosers),
    grounds: choosers.map(({ ground }) => ground),
    confidence: 0.8,
  };
}
