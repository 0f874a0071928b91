// A search whose hits appear in a popup list or a palette, above a page that may have a list of its own.
import { isDisabled } from '../../dom/forms.js';
import { isConnected, matches, rawText } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { closest, contains, lineage, within } from '../../dom/tree.js';
import { liveView, type View } from '../../dom/view.js';
import { fold, mentions } from '../../lexicon/match.js';
import { READING } from '../../lexicon/words/reading.js';
import type { Ground } from '../../model/clue.js';
import { best, groupBy } from '../../model/collections.js';
import { signatureOf } from '../../scan/list/repeats.js';
import type { ResultList } from '../../scan/list/result-list.js';
import type { Page } from '../../scan/page.js';
import { OVERLAYS } from '../../scan/regions.js';
import type { Call } from '../call.js';
import { press } from '../fill/events.js';
import { isVisible, POPUP_PARTS, watchLayers } from '../fill/gestures/popup.js';
import { Stage } from '../stage.js';

const KINDS = ['[role=option]', '[role=grid] [role=row]', '[role=button],[role=menuitem],button', 'a[href]'];
const GROUND: Ground = { id: 'list-hits', reason: 'It opened from the search box' };
const COMPARED_CHARS = 3000;

const textIn = (element: Element | undefined): string => (element ? rawText(element).slice(0, COMPARED_CHARS) : '');

const echoes = (element: Element, query: string): boolean =>
  fold(query)
    .split(' ')
    .some((word) => fold(textIn(element)).includes(word));

/** Buttons and links are hits only where they repeat, or hold the query. "Close" and "See all" do neither. */
function hitsIn(view: View, layer: Element, query: string): Element[] {
  const all = within(layer, KINDS.join(), POPUP_PARTS).filter((part) => rawText(part).trim() && isVisible(view, part));
  for (const kind of KINDS) {
    const found = all.filter((part) => matches(part, kind) && !isDisabled(part));
    if (kind === KINDS[0] && found.length > 0) return found;
    const alike = [...groupBy(found, (part) => lineage(part, 2).map(signatureOf).join()).values()];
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
  { view: start, inventory }: Page,
  box: Element,
  query: string,
): () => void {
  const watch = watchLayers(inventory.roots, start);
  const own = before.offer.page.list?.popup ? undefined : before.offer.page.list?.container;
  const ownText = textIn(own);
  const layersIn = (view: View): Element[] => [watch.layersOf(view, box), closest(box, OVERLAYS) ?? []].flat();
  const standing = new Map(layersIn(start).map((layer) => [layer, textIn(layer)]));
  const { pathname } = location;
  call.tab.hitsBox = box;
  call.tab.hits = (view) => {
    // Where the page's own list answers, the popup only suggests queries.
    if (view.document !== document || !isConnected(box) || location.pathname !== pathname || textIn(own) !== ownText)
      return undefined;
    for (const layer of layersIn(view).filter((each) => isVisible(view, each))) {
      const hits = hitsIn(view, layer, query);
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

/** Closes the hits, so that the page's own list is the results again. */
export async function dismissHits({ tab, edits, settings }: Call): Promise<void> {
  const { hitsBox } = tab;
  const isOpen = tab.hits?.(liveView(settings));
  tab.hits = tab.hitsBox = undefined;
  if (!isOpen || !hitsBox) return;
  edits.asAgent(() => press(hitsBox, 'Escape'));
  await pause(100);
}
