// Tries each control that the crawl has met, and then those that it brings up.
import { placeIn } from '../../dom/params.js';
import type { Control } from '../../inspect/learning/controls.js';
import type { Survey } from '../../inspect/learning/learner.js';
import type { LearnedEntry } from '../../model/learned.js';
import type { Crawl } from '../crawl/crawl.js';
import { progress } from '../terminal.js';
import type { Bench, Spot, Trial } from './bench.js';
import type { Onlooker } from './onlooker.js';

export interface Sighting {
  spot: Spot;
  survey: Survey;
}

/** What came of trying a control. */
export interface Outcome {
  control: Control;
  /** The pattern of the page on which it was tried. */
  path: string;
  /** What it may be used as. Missing where it showed nothing, or must stay withheld. */
  as?: LearnedEntry['as'];
  /** How it changes something, or tried to. */
  writes: string[];
  /** The requests that only a `reads` hint would let out. They were seen to change nothing, unless they were `stopped`. */
  needs: string[];
  stopped: string[];
  after: Survey;
}

export interface Exploration {
  sightings: Sighting[];
  outcomes: Outcome[];
  /** How many controls were left, for a limit on their number or on time. */
  untried: number;
}

const MOST_DEPTH = 3;
/** Limits by number give the same file each time, which one by time does not. */
const MOST_TRIALS = { withheld: 80, offered: 15 };
const MOST_ALIKE = { withheld: 15, offered: 4 };
const PAGE_TURNS = 3;

export const isSameControl = (a: Control, b: Pick<LearnedEntry, 'for' | 'label'>): boolean =>
  a.for === b.for && a.label === b.label;

/** A drawer of filters is opened on each list, like what is withheld. */
const stateOf = ({ isOffered, opensFilters }: Control): 'offered' | 'withheld' =>
  isOffered && !opensFilters ? 'offered' : 'withheld';

/** A control whose own label has changed, as from "Copy" to "Copied", has not shown anything by that. */
function showsSomething(before: Survey, after: Survey, control: Control): boolean {
  const added = after.lines.filter((line) => !before.lines.includes(line)).length;
  const isRelabelled =
    !after.controls.some(({ label }) => label === control.label) && after.lines.length <= before.lines.length;
  return (
    after.url !== before.url || after.listing.rows.join() !== before.listing.rows.join() || added > Number(isRelabelled)
  );
}

/** Whether the list has rows that none of the earlier ones had, in place of those or after them. */
function hasTurned(earlier: Survey[], { listing }: Survey): boolean {
  const seen = earlier.flatMap((each) => each.listing.rows);
  const [first, last] = [earlier[0]?.listing, earlier.at(-1)?.listing];
  const hasGrown = listing.rows.length > (last?.rows.length ?? 0) && listing.rows[0] === last?.rows[0];
  return (
    listing.signature === first?.signature &&
    listing.rows.length > 0 &&
    (hasGrown || !listing.rows.some((row) => seen.includes(row)))
  );
}

export interface Means {
  bench: Bench;
  crawl: Crawl;
  /** Present on a disposable site. */
  onlooker?: Onlooker;
  isSignedIn: boolean;
  /** What the account is called in the site's paths. */
  ownNames: string[];
  maxPages: number;
  isOver(): boolean;
}

export class Explorer {
  readonly #found: Exploration = { sightings: [], outcomes: [], untried: 0 };
  readonly #claimed = new Set<string>();
  /** How many of each kind have been taken up. */
  readonly #alike = new Map<string, number>();
  readonly #left = { ...MOST_TRIALS };
  /** The addresses of the GETs after which the site was seen unchanged. */
  readonly #harmless = new Set<string>();
  readonly #routes: Set<string>;
  readonly #waiting: (Pick<Sighting, 'spot'> & Partial<Sighting>)[];

  constructor(
    private readonly means: Means,
    pages: { url: string; survey?: Survey }[],
  ) {
    this.#routes = new Set(means.crawl.coverage.seen);
    this.#waiting = pages.map(({ url, survey }) => ({ spot: { url, presses: [] }, survey }));
  }

  async run(): Promise<Exploration> {
    const { bench, isOver } = this.means;
    for (const { spot, survey } of this.#waiting) {
      const seen = survey ?? (isOver() ? undefined : await bench.goTo(spot).catch(() => undefined));
      if (seen && !survey) this.#follow(seen.links);
      if (seen) await this.#explore({ spot, survey: seen });
    }
    return this.#found;
  }

  /** Queues the pages that only a control leads to: one of each new route, and the entries of a menu. */
  #follow(links: string[], menu: string[] = []): void {
    const { crawl, maxPages } = this.means;
    for (const url of links.map((link) => new URL(link))) {
      const route = crawl.routes.routeOf(url);
      const isNew = menu.includes(url.href) || !this.#routes.has(route);
      const isWaiting = this.#waiting.some(({ spot }) => placeIn(new URL(spot.url)) === placeIn(url));
      if (!isNew || isWaiting || this.#waiting.length >= maxPages || !crawl.admits(url)) continue;
      this.#routes.add(route);
      this.#waiting.push({ spot: { url: url.href, presses: [] } });
    }
  }

  /** The same words may do something else on another kind of page, unless they are in the frame that all share. */
  #claim({ survey }: Sighting, path: string): Control[] {
    return survey.controls.filter((control) => {
      if (control.isPersonal && this.means.isSignedIn) return false;
      const isKnownToWrite = this.#found.outcomes.some(
        ({ control: other, writes }) => writes[0] && isSameControl(control, other),
      );
      const key = [
        control.for,
        control.label,
        control.opensFilters ? placeIn(new URL(survey.url)) : control.isShared || control.isOffered ? '' : path,
      ].join('\n');
      if (isKnownToWrite || this.#claimed.size === this.#claimed.add(key).size) return false;
      const kind = stateOf(control) === 'offered' ? `offered ${control.for}` : `${path} ${control.for}`;
      const count = (this.#alike.get(kind) ?? 0) + 1;
      this.#alike.set(kind, count);
      this.#found.untried += Number(!control.isOffered && count > MOST_ALIKE.withheld);
      return count <= MOST_ALIKE[stateOf(control)];
    });
  }

  async #explore(sighting: Sighting): Promise<void> {
    const { crawl, isOver } = this.means;
    const { spot, survey } = sighting;
    const path = crawl.routes.patternOf(new URL(survey.url));
    this.#found.sightings.push(sighting);
    for (const control of this.#claim(sighting, path)) {
      if (isOver() || this.#left[stateOf(control)]-- <= 0) {
        this.#found.untried += Number(!control.isOffered);
        continue;
      }
      progress(`Trying "${control.label}" on ${path}`);
      // A page that breaks or hangs costs only this control.
      const outcome = await this.#try(sighting, control, path).catch(() => undefined);
      const { after } = outcome ?? {};
      // What brings up a way to sign out is an account's menu.
      if (!outcome || !after || (after.showsSignOut && !survey.showsSignOut)) continue;
      this.#found.outcomes.push(outcome);
      const hasSent = outcome.writes.some((how) => how.startsWith('sends')) || outcome.stopped.length > 0;
      const isHere = after.url.startsWith(crawl.site.origin) && crawl.admits(new URL(after.url));
      if (
        control.as !== 'view' ||
        outcome.as === 'next' ||
        hasSent ||
        !isHere ||
        !showsSomething(survey, after, control)
      )
        continue;
      const isNew = (link: string): boolean => !survey.menu.includes(link);
      this.#follow(
        after.links.filter((link) => !survey.links.includes(link) || after.menu.includes(link)).filter(isNew),
        after.menu,
      );
      const hasLeft = new URL(after.url).pathname !== new URL(survey.url).pathname;
      if (hasLeft) this.#follow([after.url]);
      else if (spot.presses.length < MOST_DEPTH)
        await this.#explore({ spot: { ...spot, presses: [...spot.presses, control] }, survey: after });
    }
  }

  async #try({ spot, survey }: Sighting, control: Control, path: string): Promise<Outcome | undefined> {
    const { bench, onlooker } = this.means;
    await onlooker?.note(spot.url);
    const before = await bench.goTo(spot, survey);
    const trial = await bench.try(control);
    if (!trial) return undefined;
    const requests = (passes: (sent: Trial['sent'][number]) => boolean): string[] =>
      [...new Set(trial.sent.filter(passes).map(({ request }) => request))].sort();
    const unknown = requests(({ kind, wasStopped }) => kind === 'unknown' && !wasStopped);
    const stopped = requests(({ kind, wasStopped }) => kind === 'unknown' && wasStopped);
    const written = requests(({ kind }) => kind === 'writes');
    // What the scan offers already may go on getting pages and data.
    const isSettled = control.isOffered || trial.deeds.length > 0;
    const doubted = requests(
      ({ kind, wasStopped, address }) =>
        !wasStopped && (kind !== 'reads' || !(isSettled || this.#harmless.has(address))),
    );
    const looksChanged = doubted.length > 0 && Boolean(await onlooker?.seesChange(spot.url));
    // A tool that is stopped puts the value back, which hides a write.
    const hasChanged = looksChanged || (trial.status === 'refused' && unknown.length > 0);
    if (!hasChanged)
      for (const { request, address } of trial.sent)
        if (request.startsWith('GET') && doubted.includes(request)) this.#harmless.add(address);
    const sent = [...new Set([...written, ...(hasChanged ? doubted : [])])].map((request) => `sends ${request}`);
    const writes = [...sent, ...(control.isOffered ? [] : trial.deeds)];
    const outcome: Outcome = { control, path, writes, needs: sent[0] ? [] : unknown, stopped, after: trial.after };
    if (control.isOffered && sent[0]) return { ...outcome, as: 'writes' };
    if (writes[0] || stopped[0] || trial.status !== 'succeeded' || !showsSomething(before, trial.after, control))
      return outcome;
    return { ...outcome, as: (await this.#turnsPages(control, before, trial.after)) ? 'next' : control.as };
  }

  /** An order that is reversed, or a tab, brings other rows only once or twice. */
  async #turnsPages(control: Control, first: Survey, second: Survey): Promise<boolean> {
    if (control.as !== 'view' || control.isOffered || first.listing.hasNext || !hasTurned([first], second))
      return false;
    const seen = [first, second];
    while (seen.length <= PAGE_TURNS) {
      const { after } = (await this.means.bench.try(control)) ?? {};
      if (!after || after.listing.rows.join() === seen.at(-1)?.listing.rows.join()) break;
      if (!hasTurned(seen, after)) return false;
      seen.push(after);
    }
    return seen.length > 2;
  }
}
