// A search whose hits appear in a popup list or a palette, above a page that may have a list of its own.
import { press } from '../../controls/keyboard.js';
import { POPUP_PARTS } from '../../controls/popup.js';
import { signatureOf } from '../../detect/list/repeats.js';
import type { ResultList } from '../../detect/list/result-list.js';
import type { Page } from '../../detect/page.js';
import { isConnected, matches, rawText } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { fold, mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Ground } from '../../model/clue.js';
import { best, groupBy } from '../../model/collections.js';
import { compareFrom, isLayer } from '../../tree/compare.js';
import { liveTree, type PageTree } from '../../tree/page-tree.js';
import { isDisabled, OVERLAYS } from '../../tree/roles.js';
import { closest, contains, groupOf, lineage, within } from '../../tree/structure.js';
import { perTab, type Call } from '../call.js';
import { Stage } from '../stage.js';

const KINDS = ['[role=option]', '[role=grid] [role=row]', '[role=button],[role=menuitem],button', 'a[href]'];
const GROUND: Ground = { id: 'list-hits', reason: 'It opened from the search box' };
const COMPARED_CHARS = 3000;

const searchIn = perTab((): { box?: Element } => ({}));

const textIn = (element: Element | undefined): string => (element ? rawText(element).slice(0, COMPARED_CHARS) : '');

const echoes = (element: Element, query: string): boolean =>
  fold(query)
    .split(' ')
    .some((word) => fold(textIn(element)).includes(word));

/** Buttons and links are hits only where they repeat, or hold the query. "Close" and "See all" do neither. */
function hitsIn(tree: PageTree, layer: Element, query: string): Element[] {
  const all = within(layer, KINDS.join(), POPUP_PARTS).filter((part) => rawText(part).trim() && tree.isShown(part));
  for (const kind of KINDS) {
    const found = all.filter((part) => matches(part, kind) && !isDisabled(part));
    if (kind === KINDS[0] && found.length > 0) return found;
    const alike = [
      ...groupBy(found, (part) =>
        lineage(part, 1)
          .concat(groupOf(part) ?? [])
          .map(signatureOf)
          .join(),
      ).values(),
    ];
    const hits = best(
      alike.filter((group) => group.some((part) => echoes(part, query))),
      ({ length }) => length,
    );
    if (hits) return hits;
  }
  return [];
}

function listOf(popup: Element, hits: Element[]): ResultList {
  const [first] = hits;
  const container =
    (first &&
      lineage(first)
        .slice(1)
        .find((near) => hits.every((hit) => contains(near, hit)))) ??
    popup;
  return {
    container,
    popup,
    items: hits.map((hit) => [hit]),
    headings: [],
    signature: 'hits',
    hasLinks: hits.some((hit) => within(hit, 'a[href]', 30).length > 0),
    isClear: true,
    isVouched: true,
    isSuggested: false,
    score: Infinity,
    grounds: [GROUND],
    holds: (element) => hits.some((hit) => contains(hit, element)),
  };
}

/** From now on, scans take the hits that typing brings up for the results. Returns what ends the watch for new popups. */
export function expectHits(
  { call, before }: Stage,
  { tree: start, inventory }: Page,
  box: Element,
  query: string,
): () => void {
  const watch = compareFrom(start, inventory.roots, box);
  const own = before.offer.page.list?.popup ? undefined : before.offer.page.list?.container;
  const ownText = textIn(own);
  const layersIn = (tree: PageTree): Element[] =>
    [watch.appeared(tree).filter((layer) => isLayer(tree, layer)), closest(box, OVERLAYS) ?? []].flat();
  const standing = new Map(layersIn(start).map((layer) => [layer, textIn(layer)]));
  const { pathname } = location;
  searchIn(call).box = box;
  call.tab.hits = (tree) => {
    // Where the page's own list answers, the popup only suggests queries.
    if (tree.document !== document || !isConnected(box) || location.pathname !== pathname || textIn(own) !== ownText)
      return undefined;
    for (const layer of layersIn(tree).filter((each) => tree.isShown(each))) {
      const hits = hitsIn(tree, layer, query);
      const isStale =
        standing.get(layer) === textIn(layer) && !(hits.length > 0 && hits.every((hit) => echoes(hit, query)));
      // A dialog of linked results is a list like any other.
      const isOrdinary =
        contains(layer, box) &&
        within(layer, '[role=listbox]', POPUP_PARTS).length === 0 &&
        hits.every((hit) => matches(hit, 'a,button'));
      if (!isStale && !isOrdinary && (hits.length > 0 || mentions(textIn(layer), READING.nothingFound)))
        return listOf(layer, hits);
    }
    return undefined;
  };
  return watch.stop;
}

export function forgetHits(call: Call): void {
  call.tab.hits = searchIn(call).box = undefined;
}

/** Closes the hits, so that the page's own list is the results again. */
export async function dismissHits(call: Call): Promise<void> {
  const { box } = searchIn(call);
  const isOpen = call.tab.hits?.(liveTree(call.settings));
  forgetHits(call);
  if (!isOpen || !box) return;
  call.edits.asAgent(() => press(box, 'Escape'));
  await pause(100);
}
