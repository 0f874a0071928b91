// A page as plain data, which is all that a postcondition looks at.
import { holds } from '../../controls/field.js';
import { attribute, fromDocument, isConnected, matches, rawText } from '../../dom/node.js';
import { placeIn } from '../../dom/params.js';
import { runsScripts } from '../../dom/scripts.js';
import { MARKUP } from '../../lexicon/markup.js';
import { fold } from '../../lexicon/match.js';
import type { Ask, Trace } from '../../model/ask.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import type { Property } from '../../offer/target.js';
import { openDialogs } from '../../read/dialogs.js';
import { headlineOf, noticesOf } from '../../read/notices.js';
import { isOutOfOrder } from '../../read/order.js';
import { hasNextPage, pageNumberOf } from '../../read/paging.js';
import { bodyOf } from '../../tree/page-tree.js';
import { isChosen } from '../../tree/roles.js';
import { isText, nodesOf, within } from '../../tree/structure.js';
import { textOf } from '../../tree/text.js';
import { perTab, type Call } from '../call.js';
import type { Circumstances, Sight } from '../judge/evidence.js';
import { asksToSignIn } from './sign-in.js';
import { wordsOf, type Snapshot } from './snapshot.js';
import { standingOf } from './standing.js';
import { filtersInForce, paramsOf, propertiesFor } from './values.js';

const SAMPLE = 50;
export const LIVE =
  '[role=alert],[role=status],[role=marquee],footer,:is([role=tooltip],[aria-live]):not(:has(a,button,input,select,p,li,tr,h2,h3))';

/** The last query that had an effect in this document, where the address does not state it. */
export const lastSearchIn = perTab((): { query?: string } => ({}));

/** The control that `navigate` is pressing. */
export const lastPressIn = perTab((): { control?: Element } => ({}));

const isOn = (control: Element | undefined): boolean =>
  control !== undefined &&
  isConnected(control) &&
  (isChosen(control) || matches(control, '[aria-expanded=true],details[open] > *'));

export function queryInAddress({ page, searches }: Offer): string | undefined {
  const names = searches.flatMap(({ box }) => (box ? attribute(box.field.element, 'name') : []));
  const isQuery = ([key, value]: [string, string]): boolean =>
    key !== '' && value !== '' && (names.includes(key) || MARKUP.queryName.test(key));
  return paramsOf(page.tree.url).find(isQuery)?.[1];
}

function heldBy(properties: Property[], ask: Ask): Sight['held'] {
  return Object.fromEntries(
    ('wanted' in ask ? ask.wanted : []).flatMap(({ name, value, isMarkedByPage }) => {
      const field = properties.find((property) => property.name === name)?.field;
      const isKnown = field && (field.value !== undefined || (ask.to === 'choose' && !isMarkedByPage));
      return isKnown ? [[name, holds(field, value)]] : [];
    }),
  );
}

export function sightOf(call: Call, snapshot: Snapshot, ask: Ask, circumstances: Circumstances): Sight {
  const { offer, listing, text } = snapshot;
  const { page } = offer;
  const { tree, list } = page;
  const texts = listing.items.slice(0, SAMPLE).map((item) => fold(item.map(wordsInRow).join(' ')));
  const notices = [...new Set([...snapshot.alerts, ...Object.values(noticesOf(page)).flat()])];
  const lines = [...new Set([...notices, ...text.split('\n')])].filter(Boolean);
  // A result's own words may say anything. With no link, the "list" may be the notice itself.
  const isInRow = (line: string): boolean =>
    (Boolean(list?.hasLinks) || texts.length > 2) && texts.some((row) => row.includes(fold(line).slice(0, 30)));
  const by = ask.to === 'open' ? ask.by : undefined;
  // What a press brings up may be anywhere on the page, and a toast is not it.
  const replace = (part: Element): string | undefined => (by === 'control' && matches(part, LIVE) ? '' : undefined);
  const whole = /row|hinted|control|closing/.test(by ?? '')
    ? textOf(tree, bodyOf(tree), { limit: 200_000, replace })
    : text;
  const compared = by === 'control' ? `${whole} ${shapeOf(snapshot)}` : text;
  const sought = fold(ask.to === 'search' ? ask.query : ask.to === 'open' ? ask.label : '');
  const boxes = offer.searches.flatMap(({ box }) => (box ? String(box.field.value ?? '') : []));
  const { query: last } = lastSearchIn(call);
  const properties = 'wanted' in ask ? propertiesFor(call, offer, ask) : [];
  const isLive = circumstances.where !== 'ahead';
  const { wasRedirected = false } = circumstances;
  return {
    ...circumstances,
    address: digest(tree.url.href),
    path: digest(tree.url.pathname),
    list: digest(list?.signature ?? ''),
    rows: digest(snapshot.items),
    results: digest(snapshot.results),
    text: digest(compared),
    words: digest(wordsOf({ text: compared })),
    lines: lines.map(digest),
    count: listing.items.length,
    total: listing.total,
    page: pageNumberOf(page),
    dialogs: openDialogs(page).length,
    length: whole.length,
    echoes: sought ? fold(whole).split(sought).length - 1 : 0,
    query: queryInAddress(offer) ?? (isLive && last !== undefined && boxes.includes(last) ? last : undefined),
    ...filtersInForce(call, offer),
    texts,
    said: lines.filter((line) => !isInRow(line)),
    notices: notices.filter((line) => !isInRow(line)),
    heading: [fromDocument(tree.document, 'title'), headlineOf(page), ...boxes].join('\n'),
    params: paramsOf(tree.url),
    isOn: by === 'control' && isOn(lastPressIn(call).control),
    held: heldBy(properties, ask),
    ...(ask.to === 'find' && { place: digest(placeIn(tree.url)), ...standingOf(offer, ask.sought) }),
    isOutOfOrder: isOutOfOrder(page, properties),
    hasNext: hasNextPage(page),
    saysEmpty: listing.saysEmpty,
    isClear: Boolean(list?.isClear),
    isBusy: listing.isBusy,
    hasScripts: runsScripts(tree.document),
    hasFrame: isLive && page.inventory.frames.some((frame) => frame.checkVisibility()),
    asksToSignIn:
      (wasRedirected || (ask.to === 'open' && circumstances.where === 'in place')) && asksToSignIn(page, wasRedirected),
  };
}

/** A switch from a list to a grid may leave the words as they are. */
function shapeOf({ listing: { items } }: Snapshot): number {
  return items[0] ? Math.round(Element.prototype.getBoundingClientRect.call(items[0][0]).width / 50) : 0;
}

/** Cells and tags have no space between them in the markup. */
function wordsInRow(part: Element): string {
  return within(part, '*', 60)
    .flatMap(nodesOf)
    .filter(isText)
    .map(({ data }) => data)
    .concat(rawText(part))
    .join(' ')
    .slice(0, 4000);
}

/** Without the page's own words, so that it can be stored. */
export function traceOf(sight: Sight): Trace {
  const { address, path, list, rows, results, text, words, lines, count, total, page } = sight;
  const { dialogs, length, echoes, query, filters, inAddress } = sight;
  const digests = { address, path, list, rows, results, text, words, lines };
  return { ...digests, count, total, page, dialogs, length, echoes, query, filters, inAddress };
}
