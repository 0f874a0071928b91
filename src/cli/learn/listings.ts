// Tries the site's richest lists, and makes a `find_` tool of each that keeps its state in its address.
import { decode } from '../../dom/address.js';
import { paramsIn, placeIn } from '../../dom/params.js';
import { foldCode, isExactly } from '../../lexicon/match.js';
import { firstOfEach, groupBy } from '../../model/collections.js';
import { byName } from '../../model/contract.js';
import { namesOrder, type LearnedEntry, type LearnedListing } from '../../model/learned.js';
import { slug, unique } from '../../offer/target.js';
import { publicAddress } from '../../safety/redact.js';
import { progress } from '../terminal.js';
import type { Exploration, Means, Sighting } from './explore.js';
import { ListingTrial } from './listing-trial.js';
import { withoutNames } from './privacy.js';

/** An agent pays for each tool's schema in every task. */
const MOST_TOOLS = 4;
const MOST_TRIED = 8;
const LEAST_ROWS = 4;
const LONG_LIST = 10;
const VAGUE =
  /^(search|list|index|all|view|browse|explore|admin|edit|home|results?|html?|php|app|panel|id|[a-z]{0,2}|\d.*)$/;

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
  // Any other word of a heading may be a signed-in visitor's own.
  const common = slug(heading)
    .split('_')
    .find((word) => word.endsWith('s') && isExactly(word, 'results'));
  return titled[0] ?? words.find((word) => word.endsWith('s')) ?? common ?? words[0] ?? 'results';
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
      const hasValues =
        Object.keys(paramsIn(base)).length > 0 || withoutNames(placeIn(base), means.ownNames) !== placeIn(base);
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
  found.listings.sort(byName);
  return found;
}
