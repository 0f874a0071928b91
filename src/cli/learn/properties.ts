// How a listing's address holds its search, its filters and its page.
import { paramsIn, placeIn } from '../../dom/params.js';
import type { Survey } from '../../inspect/learning/learner.js';
import type { FilterFacts } from '../../inspect/learning/listing.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import { groupBy } from '../../model/collections.js';
import type { ListingProperty, Params } from '../../model/learned.js';
import type { Value } from '../../model/schema.js';
import { slug } from '../../offer/target.js';
import { looksLikeToken } from '../../safety/address-rules.js';
import type { Outcome } from './explore.js';

/** A property, with the values by which it is to be tried. */
export interface Proposal extends ListingProperty {
  samples: Value[];
}

/** Calls a tool on the listing, and resolves to the parameters of the address that it leads to, if it stays on the listing. */
export type Caller = (tool: string, input: object) => Promise<Params | undefined>;

const MOST_SET = 12;

export const paramHolding = (params: Params | undefined, value: Value): string | undefined =>
  Object.keys(params ?? {}).find((name) => params?.[name] === String(value));

const isPublic = ([name, value]: [string, string]): boolean => !MARKUP.tokenKey.test(name) && !looksLikeToken(value);

/** Of the addresses that a control's choices lead to, the parameters that are its own: those by which they differ. */
function ownParams(all: [label: string, Params][], here: Params, others: string[]): Record<string, Params> | undefined {
  const compared = [...all.map(([, params]) => params), ...(all.length === 1 ? [here] : [])];
  const differs = (name: string): boolean => new Set(compared.map((params) => params[name] ?? '')).size > 1;
  const isOwn = ([name]: [string, string]): boolean =>
    differs(name) && !others.includes(name) && !MARKUP.pageKey.test(name.replace('#', ''));
  const own = all.map(([label, params]) => [label, Object.entries(params).filter(isOwn)] as const);
  const areDistinct = new Set(own.map(([, pairs]) => pairs.join())).size === own.length;
  const isUsable = areDistinct && own.some(([, pairs]) => pairs[0]) && own.every(([, pairs]) => pairs.every(isPublic));
  return isUsable ? Object.fromEntries(own.map(([label, pairs]) => [label, Object.fromEntries(pairs)])) : undefined;
}

export async function proposeFilter(
  filter: FilterFacts,
  here: Params,
  taken: string[],
  call: Caller,
): Promise<Proposal | undefined> {
  const { name, type, sample, choices } = filter;
  if (type === 'text' || type === 'number') {
    const param = filter.param ?? paramHolding(await call('filter', { [name]: sample }), sample);
    return param ? { name, type, param, samples: [sample] } : undefined;
  }
  const reached: [string, Params][] = [];
  const isScripted = choices.every(({ params }) => !params);
  for (const { label, value, params } of isScripted && choices.length > MOST_SET ? [] : choices) {
    const found = isScripted ? await call('filter', { [name]: value }) : params;
    if (found) reached.push([label, found]);
    // An address that two choices leave alone does not hold this filter.
    if (isScripted && reached.length === 2 && !ownParams(reached, here, taken)) return undefined;
  }
  const own = ownParams(reached, here, taken);
  // The link of the choice that is in force may be the one that lifts it.
  const keys = Object.values(own ?? {}).flatMap(Object.keys);
  const inForce = filter.isLinks && choices.find(({ isChosen }) => isChosen);
  if (own && inForce)
    own[inForce.label] = Object.fromEntries(Object.entries(here).filter(([key]) => keys.includes(key)));
  // Where the list starts with all of them, "All" is the same as giving none.
  const startsNarrowed = choices.some(({ isChosen, lifts }) => isChosen && !lifts);
  const kept = choices.filter(({ label, lifts }) => own?.[label] && (startsNarrowed || !lifts));
  const others = kept.filter(({ isChosen }) => !isChosen).map(({ value }) => value);
  if (!own || others.length === 0) return undefined;
  const samples = [...new Set([others.at(-1), others[0]])] as Value[];
  return { name, type, choices: Object.fromEntries(kept.map(({ label }) => [label, own[label] as Params])), samples };
}

/** Controls elsewhere, such as the entries of a "Sort by" page, that each lead to the listing with one more parameter. */
export function proposePressed(
  base: URL,
  { signature }: Survey['listing'],
  outcomes: Outcome[],
  taken: string[],
): Proposal[] {
  const here = paramsIn(base);
  const moves = outcomes.flatMap(({ control, after }) => {
    const url = new URL(after.url);
    const params = paramsIn(url);
    const isListing = placeIn(url) === placeIn(base) && after.listing.signature === signature;
    const added = Object.keys(params).filter((name) => !(name in here) && !taken.includes(name));
    const keepsBase = Object.keys(here).every((name) => params[name] === here[name]);
    return isListing && keepsBase && added.length === 1 && control.as === 'view'
      ? { control, param: added[0] as string, params }
      : [];
  });
  return [...groupBy(moves, ({ control, param }) => `${control.for} ${param}`).values()].flatMap((like) => {
    const [{ param }] = like;
    // Nothing else tells an agent which way such an order runs.
    const labelled = like.map(({ control, params }): [string, Params] => {
      const way = /\b(asc|desc)\b/.exec(foldCode(params[param] ?? ''))?.[0];
      const label = control.title ?? control.label;
      return [way ? `${label} (${way})` : label, params];
    });
    const [name, choices] = [slug(foldCode(param)), like.length > 1 && ownParams(labelled, here, taken)];
    return choices && /^[a-z]/.test(name)
      ? { name, type: 'choice', choices, unshown: true, samples: Object.keys(choices).slice(-2) }
      : [];
  });
}

/** The second page's parameter counts pages or rows, from 0 or from 1. */
export function proposePage(here: Params, next: Params | undefined, rows: number): Proposal | undefined {
  const counts = { 2: [1, 1], 1: [0, 1], [rows]: [0, rows], [rows + 1]: [1, rows] } as Record<string, [number, number]>;
  const moved = Object.entries(next ?? {}).filter(
    ([name, value]) => here[name] !== value && Object.hasOwn(counts, value),
  );
  const [param, value] =
    moved.find(([name]) => MARKUP.pageKey.test(name.replace('#', ''))) ?? ((moved.length === 1 && moved[0]) || []);
  const [first, step] = counts[value ?? ''] ?? [];
  return param ? { name: 'page', type: 'page', param, first, step, samples: [2] } : undefined;
}

/** The public file of a signed-in crawl has no choices: they are sent as they are given, or read from the live page. */
export function withoutValues({ choices, ...property }: Proposal, isInMarkup: boolean): Proposal | [] {
  if (!choices) return property;
  // "Only mine" may send the visitor's name.
  const isPlain = Object.values(choices.true ?? {}).every((value) => /^(1|0|true|false|on|yes)$/i.test(value));
  if (property.type === 'boolean') return isPlain ? { ...property, choices } : [];
  const params = [...new Set(Object.values(choices).flatMap(Object.keys))];
  const [param = ''] = params;
  if (params.length === 1 && Object.entries(choices).every(([label, own]) => own[param] === label))
    return { ...property, param };
  return isInMarkup ? { ...property, live: params } : [];
}
