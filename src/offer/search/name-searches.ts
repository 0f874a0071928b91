import { requestOf } from '../../detect/forms.js';
import { findSearchOpener, isReachable } from '../../detect/openers.js';
import type { Page } from '../../detect/page.js';
import { matches } from '../../dom/node.js';
import { fold, mentions } from '../../lexicon/match.js';
import type { Ground } from '../../model/clue.js';
import { groupBy } from '../../model/collections.js';
import { judgeLink } from '../../safety/link-rules.js';
import { roleOf } from '../../tree/roles.js';
import { contains, groupOf, within } from '../../tree/structure.js';
import type { Offer } from '../offer.js';
import { quotable, slug, unique } from '../target.js';
import { paneOf, type SearchTarget } from './judge-search.js';

const OPENER: Ground = { id: 'search-opener', reason: 'A button opens a search' };

const boxOf = (search: SearchTarget): Element => search.box?.field.element as Element;

function nounOf(page: Page, search: SearchTarget): string {
  const isTelling = (word: string): boolean =>
    word.length > 2 && !mentions(word, 'search') && !/^(the|for|our|this|php|html?|aspx?)$/.test(word);
  const nounIn = (text: string): string =>
    slug(fold(text).split(' ').filter(isTelling).slice(0, 2).join(' ')).slice(0, 20);
  const form = search.box?.form;
  const path = form ? (requestOf(page.tree, form).url?.pathname ?? '') : '';
  return (
    [quotable(search.label), quotable(form?.caption ?? ''), quotable(paneOf(page, boxOf(search))), path]
      .map(nounIn)
      .find(Boolean) ?? 'other'
  );
}

/** Which box a search uses, where the page has several. */
export function boxNameOf({ page, searches }: Offer, search: SearchTarget): string {
  if (searches.length < 2 || !search.box) return '';
  const [label, pane] = [search.label, paneOf(page, boxOf(search))].map(quotable);
  return [label && `the box labelled "${label}"`, pane && `${label ? '' : 'the box '}in "${pane}"`]
    .filter(Boolean)
    .join(' ');
}

function safeOpener(page: Page, box?: Element): Element | undefined {
  const opener = findSearchOpener(page.tree, page.inventory, box);
  return opener && !judgeLink(page, opener, 'control') ? opener : undefined;
}

/** Adds the searches that were found. Twins become one tool, which uses the visible copy, and the main one is `search`. */
export function nameSearches(offer: Offer, found: SearchTarget[]): void {
  const { page, searches, withheld } = offer;
  const { tree } = page;
  const visibility = (search: SearchTarget): number =>
    [tree.isShown, tree.isRendered, (box: Element) => isReachable(tree, box)].filter((test) => test(boxOf(search)))
      .length;
  const isTaken = (name: string): boolean =>
    [...searches, ...offer.filters, ...offer.writes].some((other) => other.name === name);
  const ranked = found.toSorted(
    (a, b) => visibility(b) - visibility(a) || Number(b.confidence > 0.7) - Number(a.confidence > 0.7),
  );
  for (const [search] of groupBy(ranked, (each) => each.key).values()) {
    const box = boxOf(search);
    if (searches.some((other) => other.key === search.key)) continue;
    // A further box that has no form and is folded away narrows the choices of a menu.
    const isLoose = !search.box?.form.isForm && !tree.isShown(box);
    // One that nothing opens belongs to another view, whose script is not ready for it.
    const isShutAway = isLoose && visibility(search) === 0 && !safeOpener(page, box);
    const isSpare = (visibility(search) === 0 || isLoose) && !matches(box, 'form[data-wcc~=search] *');
    if (isShutAway || (isSpare && searches.length > 0))
      withheld.push({ code: 'hidden', sideEffect: 'none', label: search.label, element: box });
    else {
      const name = isTaken('search') ? unique(`search_${nounOf(page, search)}`, isTaken) : 'search';
      searches.push({ ...search, name, opener: tree.isShown(box) ? undefined : safeOpener(page, box) });
    }
  }

  const opener =
    searches.length > 0 || withheld.some(({ code }) => code === 'post_search') ? undefined : safeOpener(page);
  // Beside a box that was refused, it is that box's button.
  const isItsBox = (element: Element, button: Element): boolean =>
    contains(groupOf(button) ?? button, element) &&
    within(element, '*', 40).some(
      (part) => /^(text|search)box$/.test(roleOf(part)) || matches(part, 'input[role=combobox]'),
    );
  if (opener && !withheld.some(({ element }) => element && isItsBox(element, opener))) {
    searches.push({
      name: 'search',
      label: '',
      properties: [],
      grounds: [OPENER],
      confidence: 0.6,
      opener,
      key: '',
      posts: false,
    });
  }
}
