import { matches, query, tagOf } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import type { Clue } from '../../model/clue.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf, MAIN, OVERLAYS } from '../../tree/roles.js';
import { closest, surroundings } from '../../tree/structure.js';
import { chromeAround } from '../regions.js';

export interface ListFacts {
  tree: PageTree;
  container: Element;
  /** The first item that is shown. */
  first: Element;
  /** The words in the markup around the container. */
  code: string;
  /** The share of the items that have a link. */
  linked: number;
  chrome: ReturnType<typeof chromeAround>;
  isMarked: boolean;
  isNamed: boolean;
  isKnown: boolean;
  isTable: boolean;
  isList: boolean;
  isListing: boolean;
  /** Whether it is marked, named, known or a table. */
  isVouched: boolean;
  isSuggested: boolean;
  /** Whether it has few items, and one of them weighs nothing. */
  hasColumns: boolean;
  /** Whether it has few items, and they all lead to one place. */
  isOneThing: boolean;
}

function isPopup({ tree, container, isNamed, linked }: ListFacts): boolean {
  const floats = (near: Element): boolean => matches(near, OVERLAYS) || tree.styleOf(near)('position') === 'fixed';
  return (isNamed || (linked > 0 && matches(container, '[role=listbox]'))) && surroundings(container).some(floats);
}

/** These multiply the weight of a list's items. */
export const LIST_CLUES: Clue<ListFacts>[] = [
  { id: 'marked', reason: 'It is marked as the results', weight: 1000, holds: (it) => it.isMarked },
  { id: 'popup', reason: 'It is a popup of results', weight: 200, holds: isPopup },
  { id: 'named', reason: 'Its markup says results', weight: 4, holds: (it) => it.isNamed },
  { id: 'known', reason: 'It held the results before', weight: 3, holds: (it) => it.isKnown },
  { id: 'table', reason: 'It is a table', weight: 5, holds: (it) => it.isTable },
  { id: 'listing', reason: 'Its markup says listing', weight: 1.5, holds: (it) => it.isListing },
  { id: 'in-main', reason: 'It is in the main content', weight: 1.5, holds: (it) => closest(it.container, MAIN) },
  {
    id: 'unlinked',
    reason: 'An item has no link',
    weight: (it) => 0.25 + 0.75 * it.linked ** 2,
    holds: (it) => !it.isTable && it.linked < 1,
  },
  {
    id: 'unnamed',
    reason: 'Its markup does not say list',
    weight: (it) => (it.linked > 0.7 ? 0.7 : 0.4),
    holds: (it) => !it.isList && !it.isVouched && !it.isListing,
  },
  {
    id: 'prose',
    reason: 'Its items are parts of a text',
    weight: 0.25,
    holds: (it) => !it.isVouched && /^(p|span|section|h\d|td|dl|pre|label|button)$/.test(tagOf(it.first)),
  },
  {
    id: 'cells',
    reason: 'Its items are cells',
    weight: 0,
    holds: ({ first, container }) =>
      /^(td|th)$/.test(tagOf(first)) && query(closest(container, 'table') ?? container, 'th'),
  },
  {
    id: 'in-chrome',
    reason: 'It is outside the content',
    weight: (it) => (it.isNamed || (it.isTable && closest(it.container, '[role=grid]')) ? 0.5 : 0),
    holds: (it) => it.chrome === 'surely' && !it.isMarked,
  },
  { id: 'menu', reason: 'Its markup says menu', weight: 0.15, holds: (it) => it.chrome === 'probably' && !it.isNamed },
  {
    id: 'slides',
    reason: 'Its markup says pager or slides',
    weight: 0.05,
    holds: (it) => MARKUP.pager.test(codeOf(it.container)) || MARKUP.notPager.test(it.code),
  },
  {
    id: 'filters',
    reason: 'Its markup says filter',
    weight: 0.1,
    holds: (it) => !it.isNamed && MARKUP.filter.test(it.code) && !it.isTable && !it.isListing,
  },
  { id: 'related', reason: 'Its heading says related', weight: 0.1, holds: (it) => it.isSuggested },
  {
    id: 'one-thing',
    reason: 'Its items are parts of one result',
    weight: 0,
    holds: (it) => (it.isOneThing || closest(it.container, 'a[href]')) && !it.isMarked,
  },
  {
    id: 'in-alert',
    reason: 'It is in an alert',
    weight: 0,
    holds: (it) => closest(it.container, '[role=alertdialog],[role=alert]'),
  },
  { id: 'columns', reason: 'Its items are columns of the page', weight: 0.2, holds: (it) => it.hasColumns },
];
