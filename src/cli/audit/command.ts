import { resolve } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { groupBy } from '../../model/collections.js';
import { VERSION } from '../../model/version.js';
import { publicAddress } from '../../safety/redact.js';
import { browserVersion } from '../browser.js';
import { noteGaps, wasTurnedAway, type Coverage, type Gap } from '../crawl/coverage.js';
import { crawl, type Crawl, type CrawlOptions } from '../crawl/crawl.js';
import { Failure } from '../failure.js';
import { readStored, requireWritable, save } from '../files.js';
import { fetchPublished } from '../published.js';
import { crawlFlags, printable } from '../rerun.js';
import { withSite } from '../site.js';
import type { Target } from '../target.js';
import { commandLine, forShell, note, print, printJson } from '../terminal.js';
import { auditIn, changesSince, notComparedIn } from './baseline.js';
import { findingsOf, scorecardOf } from './findings.js';
import { AUDIT, LEVELS, type Audit } from './format.js';
import { markdownOf } from './markdown.js';
import { auditPage } from './page.js';
import { routeReport } from './route-report.js';
import { sarifOf } from './sarif.js';
import { summaryOf } from './summary.js';

interface AuditOptions extends CrawlOptions {
  json?: boolean;
  html?: string;
  sarif?: string;
  summary?: string;
  failOn: string;
  baseline?: string;
  storageState?: string;
}

/** A sign-in form, a consent wall or a menu of scripts leaves one page, whose checks may all pass. */
function withFirstPageGap({ visits: [first, second], coverage }: Crawl): Coverage {
  // A sign-in page may link to a few public ones, which are not the site.
  if (!first || !(first.asksToSignIn || (!second && coverage.isComplete))) return coverage;
  const why = first.asksToSignIn
    ? 'which asks to sign in. Pass --storage-state'
    : 'which has no link that the crawl could follow. If the site has more pages, list them in a sitemap';
  const gap: Gap = {
    reason: 'first-page',
    isPartial: first.asksToSignIn,
    detail: `What lies behind the first page, ${why}`,
  };
  noteGaps({ ...coverage, gaps: [gap] });
  return { ...coverage, isComplete: coverage.isComplete && !gap.isPartial, gaps: [...coverage.gaps, gap] };
}

async function auditOf(
  context: BrowserContext,
  target: Target,
  given: string,
  options: AuditOptions,
): Promise<[Audit, Crawl]> {
  const isFolder = target.pages !== undefined;
  const result = await crawl(context, target, { ...options, takesScreenshots: options.html !== undefined });
  const { visits, broken, disallowed, stoppedBy } = result;
  const coverage = withFirstPageGap(result);
  const name = isFolder ? given : (visits[0]?.url ?? target.name);
  const published = await fetchPublished(context.request, result, isFolder);
  const findings = await findingsOf(
    { ...result, published },
    {
      target: isFolder ? given : target.url.origin + publicAddress(target.url, target.url),
      isFolder,
      flags: crawlFlags(options),
      showsPrompts: Boolean(options.json) || options.html !== undefined,
    },
  );
  const audit: Audit = {
    formatVersion: AUDIT.version,
    target: name,
    createdAt: new Date().toISOString(),
    productVersion: VERSION,
    browserVersion: browserVersion(context),
    hasScript: visits.some(({ hasScript }) => hasScript),
    scorecard: scorecardOf(findings),
    findings,
    routes: [...groupBy(visits, ({ route }) => route).values()].map(routeReport),
    broken,
    disallowed,
    stoppedBy,
    coverage,
  };
  return [audit, result];
}

export async function run(given: string, options: AuditOptions): Promise<number> {
  const { html, sarif, summary, baseline: baselineFile } = options;
  const baseline = baselineFile === undefined ? undefined : await readStored(AUDIT, baselineFile, auditIn);
  for (const file of [html, sarif, summary]) await requireWritable(file);
  const [audit, crawled] = await withSite(given, options, (context, target) =>
    auditOf(context, target, given, options),
  );
  const { visits } = crawled;
  audit.changes = baseline && changesSince(baseline, audit, visits);
  audit.notCompared = baseline && notComparedIn(crawled);

  if (options.json) printJson(audit);
  else print(...summaryOf(audit));
  if (baselineFile !== undefined && audit.changes?.length && !options.json) {
    const again = commandLine('audit', printable(given), ...crawlFlags(options));
    const renewal = /\.html?$/i.test(baselineFile) ? '--html' : '--json >';
    print('', `If the changes are intended, renew the baseline: ${again} ${renewal} ${forShell(baselineFile)}`);
  }
  const write = async (file: string | undefined, text: () => string): Promise<void> => {
    if (file === undefined) return;
    if (!audit.coverage.isComplete && baselineFile !== undefined && resolve(file) === resolve(baselineFile))
      throw new Failure(`The crawl was partial, so the baseline ${file} was left as it is.`);
    await save(file, text());
    note(`Wrote ${file}.`);
  };
  await write(sarif, () => `${JSON.stringify(sarifOf(audit), null, 2)}\n`);
  await write(summary, () => markdownOf(audit));
  await write(html, () => auditPage(audit, visits));

  const failing = LEVELS.slice(0, LEVELS.findIndex((level) => level.toLowerCase() === options.failOn) + 1);
  if (failing.some((level) => audit.scorecard[level].failed > 0)) return 1;
  return wasTurnedAway(audit.coverage) ? 2 : 0;
}
