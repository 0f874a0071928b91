// The controls whose role, state or place shows that they only bring something into view: a tab, a menu's button, a
// side bar's entry. `safety/view-rules.ts` says which of them must be withheld all the same.
import { attribute, matches, queryAll, rawText, tagOf } from '../dom/node.js';
import { mapped, where, type Steps } from '../dom/steps.js';
import { isExactly, mentions, wordCount } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { best, groupBy } from '../model/collections.js';
import { looksPressable } from '../tree/page-tree.js';
import { COLUMN_HEADINGS, CURRENT, FIELDS, isChosen, isDisabled, OVERLAYS, roleOf } from '../tree/roles.js';
import { childrenOf, closest, holderOfWords, lineage, within, wrappedBy } from '../tree/structure.js';
import { webAddressOf, type Page } from './page.js';

export interface ViewControl {
  element: Element;
  /** It `opens` a popup or a panel, is a `tab`, is one of like `entries` of which one is current, by its markup or only by its `looks`, has only its `place`, or was `learned`. */
  sign: 'opens' | 'tab' | 'entries' | 'looks' | 'place' | 'learned';
  /** Whether what it shows is in view now. Undefined where it does not say. */
  isOn: boolean | undefined;
}

const OPENERS =
  'summary,[aria-expanded],[aria-haspopup]:not([aria-haspopup=false]),[popovertarget],[command=show-modal],[command=toggle-popover]';
const PRESSABLE = 'a,button,[role=button],[role=link],[role=menuitem],[role=treeitem]';
/** These are set, and not pressed. */
const HOLDS_VALUE = `${FIELDS},label,[aria-haspopup=listbox],[role=combobox],[role=option],[role=switch],[role=checkbox],[role=slider],[role^=menuitem][aria-checked]`;
const MOST_CANDIDATES = 1200;
const MOST_GROUPS = 3000;
const MOST_ENTRIES = 40;
/** The styles by which a page draws one entry as the current one. */
const LOOKS = ['color', 'background-color', 'font-weight', 'border-bottom-color', 'border-left-color', 'box-shadow'];

/** What takes the press for an entry: the control in it, or the entry itself. */
function controlOf({ tree }: Page, entry: Element): Element | undefined {
  const [only, other] = within(entry, `${PRESSABLE},${FIELDS}`, 30);
  if (only) return other && only !== entry ? undefined : only;
  // The current one has often lost its pointer.
  return wrappedBy(entry).find((inner) => looksPressable(tree, inner) || isChosen(inner));
}

/** Whether one is drawn unlike all the others. Of native buttons, that is only the main one, as with "OK" and "Cancel". */
function hasOddOneOut({ tree }: Page, controls: Element[]): boolean {
  if (controls.some((control) => matches(control, 'a,button,input') || closest(control, OVERLAYS))) return false;
  const lookOf = (control: Element): string =>
    [control, holderOfWords(control)].map((part) => LOOKS.map(tree.styleOf(part))).join();
  const looks = [...groupBy(controls, lookOf).values()];
  return looks.length === 2 && looks.some(({ length }) => length === 1);
}

/** A group's like entries, if one of them is current. */
function entriesIn(page: Page, group: Element): ViewControl[] {
  const children = childrenOf(group).filter((child) => rawText(child).trim() || within(child, PRESSABLE, 4)[0]);
  const all = best(groupBy(children, (child) => tagOf(child) + roleOf(child)).values(), ({ length }) => length) ?? [];
  if (all.length < 2 || !all.slice(0, 3).some((entry) => controlOf(page, entry)) || !page.tree.isShown(group))
    return [];
  const entries = all.flatMap((entry) => {
    const element = controlOf(page, entry);
    return element ? { element, isOn: [...wrappedBy(entry), element].some(isChosen) } : [];
  });
  if (entries.length < Math.max(2, all.length * 0.7)) return [];
  const marked = entries.filter(({ isOn }) => isOn).length;
  if (marked === 1) return entries.map((entry) => ({ ...entry, sign: 'entries' }));
  const controls = entries.map(({ element }) => element);
  return marked === 0 && hasOddOneOut(page, controls)
    ? controls.map((element) => ({ element, sign: 'looks', isOn: undefined }))
    : [];
}

function byOwnSign({ link }: Page, element: Element): ViewControl[] {
  if (matches(element, '[role=tab]')) return [{ element, sign: 'tab', isOn: isChosen(element) }];
  if (matches(element, OPENERS)) {
    const isOn = matches(element, 'summary,[aria-expanded]')
      ? matches(element, 'details[open] > summary,[aria-expanded=true]')
      : undefined;
    // A row or a panel may carry the state of the button inside it.
    const isHolder = !matches(element, `${PRESSABLE},summary`) && within(element, `${PRESSABLE},${FIELDS}`, 60)[0];
    return isHolder ? [] : [{ element, sign: 'opens', isOn }];
  }
  const { wording } = link(element);
  const hasPlace = closest(element, '[role=menu]')
    ? isExactly(wording[0] ?? '', READING.view)
    : matches(element, '[role=treeitem]') ||
      (closest(element, 'nav,[role=navigation]') && !closest(element, '[role=treeitem]'));
  if (hasPlace) return [{ element, sign: 'place', isOn: matches(element, CURRENT) || undefined }];
  return wording.some(namesFilters) ? [{ element, sign: 'place', isOn: undefined }] : [];
}

/** "Filters" and "Show filters" bring them up. "Apply filters" and "Clear filters" do not. */
export const namesFilters = (label: string): boolean =>
  wordCount(label) <= 3 &&
  mentions(label, 'filter') &&
  isExactly(label.replace(/^(show|open|toggle|more|all|advanced)\s|\s*(\(?\d+\)?|(&|and) sort)$/gi, ''), 'filter');

/** A tab or an opener may name its panel by a fragment. With any other address, it is followed as a link. */
const isLink = (page: Page, element: Element, sign: ViewControl['sign']): boolean =>
  webAddressOf(page, element) !== undefined && !(/opens|tab/.test(sign) && /^#[^/!]/.test(attribute(element, 'href')));

/** A button's badge is no control of its own. An entry of a tree holds those below it. */
const isWhole = (outer: Element, inner: Element): boolean =>
  matches(outer, 'a,button') || wrappedBy(outer).includes(inner);

/** Whether it is there to be pressed, and is no other tool's to follow or to set. */
export const mayBePressed = (page: Page, { element, sign }: ViewControl): boolean =>
  !isLink(page, element, sign) &&
  !closest(element, 'a[href]:not([href^="#"],[href^=javascript])') &&
  !page.pager?.elements.includes(element) &&
  !closest(element, `${HOLDS_VALUE},${COLUMN_HEADINGS}`) &&
  !isDisabled(element) &&
  page.tree.isShown(element);

/** Bounded, but too slow for every scan, so a call asks for it. */
export function* findViewControls(page: Page): Steps<ViewControl[]> {
  const { tree, inventory, list } = page;
  const all = (selector: string): Element[] => inventory.roots.flatMap((root) => queryAll(root, selector));
  const scripted = all(`${OPENERS},[role=tab],:is(${PRESSABLE}):not([href^="/"],[href^=http])`);
  // What a long list repeats must not crowd out the popups that come after it.
  const some = scripted.length > MOST_CANDIDATES ? [...scripted.slice(0, 900), ...scripted.slice(-300)] : scripted;
  const signed = (yield* mapped(some, (element) => (tree.isShown(element) ? byOwnSign(page, element) : []))).flat();
  const groups = inventory.containers.filter(
    ({ children, descendants }) => children > 1 && children <= MOST_ENTRIES && descendants <= children * 12,
  );
  const apart = yield* where(groups, ({ element }) => element !== list?.container && !list?.holds(element));
  const entries = (yield* mapped(apart.slice(0, MOST_GROUPS), ({ element }) => entriesIn(page, element))).flat();
  const found = new Map<Element, ViewControl>();
  for (const control of [...signed, ...entries])
    if ((found.get(control.element)?.sign ?? 'place') === 'place') found.set(control.element, control);
  for (const element of page.learned?.selected('view') ?? [])
    if (!/opens|tab/.test(found.get(element)?.sign ?? '') && !(list?.isClear && list.holds(element)))
      found.set(element, { element, sign: 'learned', isOn: found.get(element)?.isOn });
  return yield* where(
    [...found.values()],
    (control) =>
      mayBePressed(page, control) &&
      !lineage(control.element, 3)
        .slice(1)
        .some((near) => found.has(near) && isWhole(near, control.element)),
  );
}
