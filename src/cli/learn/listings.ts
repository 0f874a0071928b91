// Tries the site's richest lists, and makes a `find_` tool of each that keeps its state in its address.
import { decode } from '../../dom/address.js';
import { hasHashRoute, paramsIn, placeIn, withParams } from '../../dom/params.js';
import type { Survey } from '../../inspect/learning/learner.js';
import { LEARNED } from '../../manifest/learned.js';
import { foldCode } from '../../lexicon/match.js';
import { firstOfEach, groupBy } from '../../model/collections.js';
import { namesOrder, type LearnedEntry, type LearnedListing } from '../../model/learned.js';
import { slug, unique } from '../../offer/target.js';
import { publicAddress } from '../../safety/redact.js';
import { progress } from '../terminal.js';
import { answeringParts, type Measured } from './answering.js';
import type { Bench } from './bench.js';
import type { Exploration, Means, Sighting } from './explore.js';
import { withoutNames } from './privacy.js';
import {
  paramHolding,
  proposeFilter,
  proposePage,
  proposePressed,
  withoutValues,
  type Caller,
  type Proposal,
} from './properties.js';

/** An agent pays for each tool's schema in every task. */
const MOST_TOOLS = 4;
const MOST_TRIED = 8;
const LEAST_ROWS = 4;
const LONG_LIST = 10;
const VAGUE =
  /^(search|list|index|all|view|browse|explore|admin|home|results?|html?|php|app|panel|id|[a-z]{0,2}|\d.*)$/;

export interface Listings {
  listings: LearnedListing[];
  entries: LearnedEntry[];
}

function richnessOf({ survey: { listing } }: Sighting): number {
  const { rows, isClear, hasNext, searches, filters } = listing;
  const isList = (isClear && rows.length >= LEAST_ROWS) || hasNext || (filters.length > 0 && rows.length > 1);
  return isList
    ? Math.min(filters.length, 4) + Number(searches.length > 0) + Number(hasNext) * 2 + Math.min(rows.length, 20) / 10
    : 0;
}

/** One sighting of each list: the plainest address, with its filters in view. */
function candidatesAmong(sightings: Sighting[], { crawl }: Means): (Sighting & { isOneOfMany: boolean })[] {
  const urlOf = ({ survey }: Sighting): URL => new URL(survey.url);
  const routeOf = (each: Sighting): string => crawl.routes.routeOf(urlOf(each)).replace(/\?.*/, '');
  const lengthOf = ({ spot, survey }: Sighting): number => (spot.presses[0] ? survey.url : spot.url).length;
  const kinds = groupBy(sightings.filter(richnessOf), (each) => routeOf(each) + each.survey.listing.signature);
  return [...kinds.values()]
    .flatMap((like) => {
      const sorted = like.toSorted((a, b) => lengthOf(a) - lengthOf(b) || richnessOf(b) - richnessOf(a));
      const places = firstOfEach(sorted, (each) => placeIn(urlOf(each)));
      // A shop's categories are many. A project's issues and its requests are two lists.
      const hasId = routeOf(like[0]).includes('*') && /\d/.test(placeIn(urlOf(like[0])));
      const isOneOfMany = places.length > 2 || hasId;
      return places.slice(0, isOneOfMany ? 1 : 2).map((each) => ({ ...each, isOneOfMany }));
    })
    .sort(
      (a, b) => richnessOf(b) - richnessOf(a) || lengthOf(a) - lengthOf(b) || (a.survey.url < b.survey.url ? -1 : 1),
    );
}

/** What the address calls the things that it lists. Likeliest is a word that the heading has too, and then a plural. */
function nounIn(url: URL, heading: string): string {
  const inHash = Object.entries(paramsIn(url)).flatMap(([name, value]) =>
    name.startsWith('#') && /^[a-z_-]+$/.test(value) ? value : [],
  );
  const words = [...placeIn(url).split('/'), ...inHash]
    .map((part) =>
      slug(
        foldCode(decode(part))
          .split(' ')
          .filter((word) => !VAGUE.test(word))
          .join(' '),
      ),
    )
    .filter(Boolean)
    .reverse();
  const titled = words.flatMap((word) =>
    slug(heading)
      .split('_')
      .filter((each) => each === word || each === `${word}s`),
  );
  return titled[0] ?? words.find((word) => word.endsWith('s')) ?? words[0] ?? 'results';
}

const measured = async (bench: Bench): Promise<Measured> => ({ ...(await bench.survey()), ...(await bench.measure()) });

class ListingTrial {
  readonly entries: LearnedEntry[] = [];
  #base: URL;

  constructor(
    private readonly means: Means,
    private readonly sighting: Sighting,
  ) {
    const { spot, survey } = sighting;
    const isAsOpened = spot.presses.length === 0 && placeIn(new URL(spot.url)) === placeIn(new URL(survey.url));
    this.#base = new URL(isAsOpened ? spot.url : survey.url);
    const blank = Object.entries(paramsIn(this.#base)).filter(([, value]) => value === '');
    this.#base = withParams(this.#base, Object.fromEntries(blank.map(([name]) => [name, undefined])));
    if (!hasHashRoute(this.#base)) this.#base.hash = '';
  }

  get base(): URL {
    return this.#base;
  }

  readonly #call: Caller = async (tool, input) => {
    const { hasSucceeded, after } = await this.means.bench.call(tool, input);
    return hasSucceeded && this.#isHere(after) ? paramsIn(new URL(after.url)) : undefined;
  };

  #isHere({ url }: Survey): boolean {
    return placeIn(new URL(url)) === placeIn(this.#base);
  }

  #reset(): Promise<Survey> {
    return this.means.bench.goTo(this.sighting.spot, this.sighting.survey);
  }

  /** Acts once on the list, to see what answers. Resolves to the parameter of its search, if it has one. */
  async act(): Promise<string | undefined> {
    const { bench, crawl } = this.means;
    const { searches, hasNext, word, filters } = this.sighting.survey.listing;
    const choice = filters.flatMap(({ name, choices }) =>
      choices.filter((each) => !each.isChosen && !each.lifts).map(({ value }) => ({ [name]: value })),
    )[0];
    const calls = [
      ...searches
        .slice(0, 2)
        .reverse()
        .map((name) => [name, { query: word }] as const),
      choice && (['filter', choice] as const),
      hasNext && (['go_to_page', { page: 'next' }] as const),
    ];
    for (const [tool, input] of calls.filter((call) => typeof call === 'object')) {
      await this.#reset();
      const before = await measured(bench);
      const { after } = await bench.call(tool, input);
      if (!this.#isHere(after)) continue;
      this.entries.push(...answeringParts(before, await measured(bench), crawl.routes.patternOf(this.#base)));
      const param = searches.includes(tool) ? paramHolding(paramsIn(new URL(after.url)), word) : undefined;
      if (param) this.#base = withParams(this.#base, { [param]: undefined });
      return param;
    }
    return undefined;
  }

  async propose(query: string | undefined, { outcomes, sightings }: Exploration): Promise<Proposal[]> {
    const { isSignedIn } = this.means;
    const { listing, url } = this.sighting.survey;
    const here = paramsIn(new URL(url));
    const proposals: Proposal[] = query
      ? [{ name: 'query', type: 'query', param: query, samples: [listing.word] }]
      : [];
    const taken = (): string[] =>
      proposals.flatMap(({ param, live, choices = {} }) =>
        [param ?? [], live ?? [], ...Object.values(choices).map(Object.keys)].flat(),
      );
    const add = (found: Proposal | undefined, isInMarkup = false): void =>
      void (found && proposals.push(...[isSignedIn ? withoutValues(found, isInMarkup) : found].flat()));
    const loaded =
      sightings.find(({ spot, survey }) => spot.presses.length === 0 && survey.url === url)?.survey ??
      this.sighting.survey;
    const shown = loaded.listing.filters.map(({ name }) => name);
    let misses = 0;
    for (const filter of listing.filters) {
      const isInMarkup = filter.param !== undefined || filter.choices.some(({ params }) => params);
      // A list whose first filters leave the address alone keeps its state elsewhere.
      if (!isInMarkup && (misses > proposals.length + 1 || this.means.isOver())) continue;
      if (!isInMarkup) await this.#reset();
      const found = await proposeFilter(filter, here, taken(), this.#call);
      misses += Number(!found && !isInMarkup);
      // One in a drawer is not there when the page has loaded.
      const isTucked = this.sighting.spot.presses.length > 0 && !shown.includes(filter.name);
      add(found && isTucked ? { ...found, unshown: true } : found, isInMarkup && !isTucked);
    }
    for (const found of proposePressed(this.#base, listing, outcomes, taken())) add(found);
    if (proposals.length === 0 || !listing.hasNext) return proposals;
    const next = listing.next
      ? paramsIn(new URL(listing.next))
      : await this.#reset().then(() => this.#call('go_to_page', { page: 'next' }));
    add(proposePage(here, next, listing.rows.length));
    return firstOfEach(proposals, ({ name }) => name);
  }

  /** Keeps the properties with which the tool itself succeeds. One that no control shows must change the rows. */
  async verify(name: string, proposals: Proposal[]): Promise<LearnedListing> {
    const { bench } = this.means;
    const address = publicAddress(this.#base, this.#base);
    const listing: LearnedListing = { name, address, properties: [] };
    const rows = this.sighting.survey.listing.rows.join();
    for (const { samples, ...property } of proposals) {
      const file = {
        formatVersion: LEARNED.version,
        entries: this.entries,
        listings: [{ ...listing, properties: [property] }],
      };
      for (const sample of LEARNED.schema.safeParse(file).success ? samples : []) {
        if (property.live) await this.#reset();
        const { hasSucceeded, after } = await bench.call(name, { [property.name]: sample }, file);
        const wasSought = paramsIn(new URL(this.sighting.survey.url))[property.param ?? ''] !== undefined;
        const mustChange = property.unshown ?? (property.type === 'page' || (property.type === 'query' && !wasSought));
        const hasFound = property.type !== 'query' || after.listing.rows.length > 0;
        if (!hasSucceeded || !hasFound || (mustChange && after.listing.rows.join() === rows)) continue;
        const isMarked = after.listing.filters.some(
          ({ name, choices }) =>
            name === property.name && choices.some(({ value, isChosen }) => isChosen && value === sample),
        );
        listing.properties.push({ ...property, ...(isMarked && !property.unshown && { marked: true }) });
        break;
      }
    }
    return listing;
  }
}

export async function learnListings(means: Means, exploration: Exploration, first: string[] = []): Promise<Listings> {
  const places = first.map((address) => placeIn(new URL(address, means.crawl.site)));
  const isFirst = ({ survey }: Sighting): number => Number(places.includes(placeIn(new URL(survey.url))));
  const candidates = candidatesAmong(exploration.sightings, means).sort((a, b) => isFirst(b) - isFirst(a));
  const found: Listings = { listings: [], entries: [] };
  for (const sighting of candidates.slice(0, MOST_TRIED)) {
    if (means.isOver()) break;
    const trial = new ListingTrial(means, sighting);
    const route = means.crawl.routes.routeOf(trial.base);
    progress(`Trying the list on ${route}`);
    const learn = async (): Promise<void> => {
      const query = await trial.act();
      found.entries.push(...trial.entries);
      const { base } = trial;
      // A signed-in address may hold the account's own values.
      const hasValues = Object.keys(paramsIn(base)).length > 0 || withoutNames(placeIn(base)) !== placeIn(base);
      const isPrivate = publicAddress(base, base).includes('…') || (means.isSignedIn && hasValues);
      // One call reads a short list whole, unless it is what a search has found.
      const { rows, hasNext, heading } = sighting.survey.listing;
      const isShort =
        rows.length < LONG_LIST && !hasNext && !(query && query in paramsIn(new URL(sighting.survey.url)));
      const isKnown = found.listings.some(({ address }) => address === publicAddress(base, base));
      if (sighting.isOneOfMany || isShort || isPrivate || isKnown || found.listings.length >= MOST_TOOLS) return;
      const isTaken = (name: string): boolean => found.listings.some((listing) => listing.name === name);
      const name = unique(`find_${nounIn(base, heading)}`, isTaken);
      const listing = await trial.verify(name, await trial.propose(query, exploration));
      // An order and a page alone find nothing.
      if (listing.properties.some(({ type, name }) => type !== 'page' && !namesOrder(name)))
        found.listings.push(listing);
    };
    // A page that breaks or hangs costs only its own tool.
    await learn().catch(() => undefined);
  }
  found.listings.sort((a, b) => (a.name < b.name ? -1 : 1));
  return found;
}
