import { existsSync } from 'node:fs';
import type { BrowserContext } from 'playwright-core';
import type { LiveTool } from '../../inspect/probe.js';
import { groupBy } from '../../model/collections.js';
import { typesOf } from '../../model/contract.js';
import { MANIFEST_PATH } from '../../model/settings.js';
import { digest } from '../../model/text.js';
import { VERSION } from '../../model/version.js';
import { browserVersion } from '../browser.js';
import { causeOf } from '../cause.js';
import { hasChecked, wasTurnedAway } from '../crawl/coverage.js';
import { crawl, type Crawl, type CrawlOptions, type Visit } from '../crawl/crawl.js';
import { Failure } from '../failure.js';
import { readStored, save } from '../files.js';
import { driftFrom } from '../manifest.js';
import { closePage, goTo } from '../probe.js';
import { fetchPublished, type Published } from '../published.js';
import { withSite } from '../site.js';
import type { Target } from '../target.js';
import { note, print, printJson, progress, table } from '../terminal.js';
import { lastRunFile, VERIFICATION, type Outcome, type Result, type Verification } from './results.js';
import { verifyTool } from './tool.js';

interface VerifyOptions extends CrawlOptions {
  json?: boolean;
  resume?: boolean | string;
  storageState?: string;
}

interface Trial {
  visit: Visit;
  tool: LiveTool;
  contract: string;
}

/** A tool that is the same on many routes, such as the header's search, is tried on the first few. */
const ROUTES_PER_CONTRACT = 2;

function trialsIn({ visits }: Crawl): Trial[] {
  // Stored runs hold these digests, so what goes into one must not change.
  const digestOf = ({ inputSchema, risk, annotations }: LiveTool): string =>
    digest(JSON.stringify([typesOf(inputSchema), risk.level, annotations]));
  const all = visits.flatMap((visit) =>
    visit.tools.filter(({ isApproved }) => isApproved).map((tool) => ({ visit, tool, contract: digestOf(tool) })),
  );
  return [...groupBy(all, ({ tool, contract }) => `${tool.name} ${contract}`).values()].flatMap((like) => {
    const usable = like.some(({ tool }) => tool.sample) ? like.filter(({ tool }) => tool.sample) : like;
    return [...groupBy(usable, ({ visit }) => visit.route).values()]
      .slice(0, ROUTES_PER_CONTRACT)
      .map(([first]) => first);
  });
}

function judgePublished(
  { isExpected, isUnknown, manifest, problems }: Published,
  result: Crawl,
  isSignedIn: boolean,
): Outcome {
  if (isUnknown) return { status: 'skipped', detail: 'Not checked: the server turned the crawl away' };
  if (!isExpected) return { status: 'skipped', detail: `None is published: ${problems.join('; ')}` };
  // The manifest describes what a signed-out visitor gets.
  const drift =
    manifest && !isSignedIn ? driftFrom(manifest, result).drift.map(({ name, detail }) => `${name} ${detail}`) : [];
  const faults = [...problems, ...drift];
  if (faults.length === 0 && !isSignedIn && !result.coverage.isComplete)
    return {
      status: 'skipped',
      detail: 'Served correctly. Not checked against the tools, because the crawl was partial',
    };
  return faults.length > 0
    ? { status: 'failed', detail: faults.join('; ') }
    : { status: 'passed', detail: isSignedIn ? 'Served correctly' : 'Served correctly, and agrees with the tools' };
}

async function requireNativeApi(context: BrowserContext, url: URL): Promise<void> {
  const page = await context.newPage();
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await goTo(page, url.href);
  const [isSecure, hasApi] = await page.evaluate(() => [isSecureContext, 'modelContext' in document]);
  await closePage(page);
  if (!hasApi)
    throw new Failure(
      isSecure
        ? 'This browser has no native WebMCP, which verify needs. See wcc doctor.'
        : `${url.origin} is not a secure origin, so it has no WebMCP.`,
    );
}

async function verify(
  context: BrowserContext,
  target: Target,
  options: VerifyOptions,
): Promise<Verification & Pick<Crawl, 'coverage'>> {
  const file = typeof options.resume === 'string' ? options.resume : lastRunFile(target.name);
  const earlier = options.resume && existsSync(file) ? (await readStored(VERIFICATION, file)).results : [];
  const site = await crawl(context, target, options);
  await requireNativeApi(context, site.site);
  const versions = { productVersion: VERSION, browserVersion: browserVersion(context) };
  const verification: Verification = { formatVersion: VERIFICATION.version, target: target.name, results: [] };
  const stamped = (facts: Pick<Result, 'subject' | 'route' | 'contract'>, outcome: Outcome): Result => ({
    ...facts,
    ...outcome,
    ...versions,
    checkedAt: new Date().toISOString(),
  });
  // Saved after each check, so that an interrupted run can be resumed too.
  const keep = (results: Result[]): Promise<void> =>
    save(file, JSON.stringify({ ...verification, results }, null, 2)).catch((error: unknown) =>
      options.resume ? Promise.reject(error as Error) : undefined,
    );

  const trials = trialsIn(site);
  for (const [index, { visit, tool, contract }] of trials.entries()) {
    const facts = { subject: tool.name, route: visit.route, contract };
    const same = earlier.find(
      (result) =>
        result.status === 'passed' &&
        Object.entries({ ...facts, ...versions }).every(([key, value]) => result[key as keyof Result] === value),
    );
    if (same) {
      verification.results.push({ ...same, resumed: true });
      continue;
    }
    progress(`Check ${index + 1} of ${trials.length}: ${tool.name} on ${visit.route}`);
    const page = await context.newPage();
    const outcome = await verifyTool(page, visit.address, tool.name).catch((error: unknown): Outcome => ({
      status: 'failed',
      detail: causeOf(error),
    }));
    await closePage(page);
    verification.results.push(stamped(facts, outcome));
    await keep([...verification.results, ...earlier]);
  }
  progress('');
  const published = await fetchPublished(context.request, site, target.pages !== undefined);
  verification.results.push(
    stamped(
      { subject: MANIFEST_PATH, route: '', contract: '' },
      judgePublished(published, site, options.storageState !== undefined),
    ),
  );
  // What a partial crawl did not reach stays in the record.
  await keep([...verification.results, ...earlier.filter(({ route }) => route && !hasChecked(site.coverage, route))]);
  return { ...verification, coverage: site.coverage };
}

export async function run(given: string, options: VerifyOptions): Promise<number> {
  const verification = await withSite(given, options, (context, target) => verify(context, target, options));
  const { results } = verification;
  const count = (status: Result['status']): number => results.filter((result) => result.status === status).length;
  if (options.json) printJson(verification);
  else
    print(
      ...table(
        results.map(({ status, subject, route, detail, resumed }) => [
          status === 'failed' ? 'FAILED' : status,
          subject,
          route,
          resumed ? 'Unchanged since the last run' : detail,
        ]),
      ),
    );
  note(`${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped.`);
  return count('failed') > 0 ? 1 : wasTurnedAway(verification.coverage) ? 2 : 0;
}
