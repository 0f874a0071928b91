// One run of learning: the crawl, then the controls, then the lists.
import type { BrowserContext } from 'playwright-core';
import type { Survey } from '../../inspect/learning/learner.js';
import { LEARNED } from '../../manifest/learned.js';
import { firstOfEach } from '../../model/collections.js';
import type { Learned } from '../../model/learned.js';
import { judgeAddress } from '../../safety/address-rules.js';
import { giveLearned, newContextLike, type BrowserOptions } from '../browser.js';
import type { Coverage } from '../crawl/coverage.js';
import { crawl, type CrawlOptions } from '../crawl/crawl.js';
import { Failure } from '../failure.js';
import { look } from '../probe.js';
import { withSite } from '../site.js';
import { progress } from '../terminal.js';
import { isLoopback, openTarget, type Target } from '../target.js';
import { Bench, watchCalm } from './bench.js';
import { entriesOf } from './entries.js';
import { Explorer, type Exploration, type Means } from './explore.js';
import { learnListings } from './listings.js';
import { Network, type Sent } from './network.js';
import { Onlooker } from './onlooker.js';
import { isOwnPage, namesIn } from './privacy.js';

export interface LearnOptions extends CrawlOptions, Pick<BrowserOptions, 'storageState'> {
  /** `true`, or the host's name again. */
  disposable?: boolean | string;
  /** The listings to try before any others. */
  addresses?: string[];
}

export interface Lesson extends Exploration {
  learned: Learned;
  coverage: Coverage;
  pages: number;
  isSignedIn: boolean;
  /** Whether the time ran out, so that another run may learn something else. */
  isCut: boolean;
  /** What the owner's hints call reads, and what the pages themselves tried to send. */
  reads: string[];
  stoppedAtLoad: Sent[];
}

/** The shares of `--max-time` by which the crawl, and then the controls, must be done. */
const [CRAWL_SHARE, CONTROLS_SHARE] = [0.35, 0.75];
const CRAWLED_PAGES = 0.8;
const MOST_SECTIONS = 16;
const NOTHING: Learned = { formatVersion: LEARNED.version, entries: [], listings: [] };

function openHostOf({ url }: Target, disposable: LearnOptions['disposable']): string | undefined {
  if (!disposable) return undefined;
  if (disposable === true ? isLoopback(url) : [url.host, url.hostname].includes(disposable.toLowerCase()))
    return url.hostname;
  throw new Failure(
    `--disposable lets requests change the site. If ${url.hostname} is a copy that you can throw away, name it again: --disposable ${url.hostname}`,
  );
}

async function learnIn(
  context: BrowserContext,
  target: Target,
  network: Network,
  options: LearnOptions,
): Promise<Lesson> {
  const began = Date.now();
  let isCut = false;
  const isPast = (share: number) => (): boolean =>
    Date.now() - began > options.maxTime * 1000 * share && (isCut = true);
  // What an earlier file makes the site offer would not be tried again.
  await giveLearned(context, NOTHING);
  network.isSignedIn = options.storageState !== undefined || target.credentials !== undefined;
  await network.guard(context, target.url);
  const surveys = new Map<string, Survey>();
  const crawled = await crawl(context, target, {
    ...options,
    maxTime: options.maxTime * CRAWL_SHARE,
    isGuarded: true,
    avoids: (url) =>
      network.isSignedIn &&
      (isOwnPage(url) || judgeAddress(url, { here: target.url, isSignedIn: () => true, isLink: true }) !== undefined),
    // The rest is for the pages that only a control leads to.
    maxPages: Math.ceil(options.maxPages * CRAWLED_PAGES),
    // A site's sections often share one route, as /project/issues and /project/releases do.
    async examine(page) {
      const survey = await look(page, 'survey');
      return surveys.set(page.url(), survey).size === 1 ? survey.menu.slice(0, MOST_SECTIONS) : [];
    },
    waitFor: watchCalm,
  });
  const { visits, coverage } = crawled;
  network.reads = firstOfEach(
    [...surveys.values()].flatMap(({ reads }) => reads),
    (hint) => JSON.stringify(hint),
  );
  const isSignedIn = (network.isSignedIn ||= visits.some((visit) => visit.isSignedIn));
  const ownNames = (network.ownNames = namesIn([...surveys.values()].flatMap(({ profiles }) => profiles)));
  // The pages were drawn without the requests that the hints now let out.
  if (network.reads.length > 0 && !options.disposable) surveys.clear();
  const pages = visits.map(({ address: { href } }) => ({ url: href, survey: surveys.get(href) }));

  const storageState = await context.storageState();
  const watched = firstOfEach(visits, ({ route }) => route).map(({ address }) => address.href);
  const onlooker = options.disposable
    ? new Onlooker(
        () => newContextLike(context, { ...options, credentials: target.credentials }, storageState),
        watched,
      )
    : undefined;
  const bench = await Bench.open(context, network);
  const means: Means = {
    bench,
    crawl: crawled,
    onlooker,
    isSignedIn,
    ownNames,
    maxPages: options.maxPages,
    isOver: isPast(CONTROLS_SHARE),
  };
  const exploration = await new Explorer(means, pages).run();
  const { listings, entries } = await learnListings({ ...means, isOver: isPast(1) }, exploration, options.addresses);
  progress('');
  return {
    ...exploration,
    learned: { formatVersion: LEARNED.version, listings, entries: entriesOf(exploration, entries, means) },
    coverage,
    pages: visits.length,
    isSignedIn,
    isCut: isCut || crawled.stoppedBy === 'max-time',
    reads: network.reads.map(({ request }) => request),
    stoppedAtLoad: [...network.stoppedAtLoad.values()],
  };
}

export async function learn(given: string, options: LearnOptions): Promise<Lesson> {
  const target = await openTarget(given);
  let network: Network | undefined;
  try {
    const opened = (network = await Network.open(openHostOf(target, options.disposable)));
    return await withSite(target, { ...options, launchArgs: opened.launchArgs }, (context) =>
      learnIn(context, target, opened, options),
    );
  } finally {
    network?.close();
    target.close();
  }
}
