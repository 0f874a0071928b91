// Tries one list: what answers to an action, how its address holds its state, and whether the tool made of that works.
import { hasHashRoute, paramsIn, placeIn, withParams } from '../../dom/params.js';
import type { Survey } from '../../inspect/learning/learner.js';
import { LEARNED } from '../../manifest/learned.js';
import { firstOfEach } from '../../model/collections.js';
import type { LearnedEntry, LearnedListing } from '../../model/learned.js';
import { publicAddress } from '../../safety/redact.js';
import { answeringParts, type Measured } from './answering.js';
import type { Bench } from './bench.js';
import type { Exploration, Means, Sighting } from './explore.js';
import {
  paramHolding,
  proposeFilter,
  proposePage,
  proposePressed,
  withoutValues,
  type Caller,
  type Proposal,
} from './properties.js';

const measured = async (bench: Bench): Promise<Measured> => ({ ...(await bench.survey()), ...(await bench.measure()) });

export class ListingTrial {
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
    const { searches, pager, word, filters } = this.sighting.survey.listing;
    const choice = filters.flatMap(({ name, choices }) =>
      choices.filter((each) => !each.isChosen && !each.lifts).map(({ value }) => ({ [name]: value })),
    )[0];
    const calls = [
      ...searches
        .slice(0, 2)
        .reverse()
        .map((name) => [name, { query: word }] as const),
      choice && (['filter', choice] as const),
      pager && ([pager, { page: 'next' }] as const),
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
    const { pager } = listing;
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
    if (proposals.length === 0 || !pager) return proposals;
    const next = listing.next
      ? paramsIn(new URL(listing.next))
      : await this.#reset().then(() => this.#call(pager, { page: 'next' }));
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
