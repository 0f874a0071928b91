import { resolve } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import { groupBy } from '../../model/collections.js';
import { VERSION } from '../../model/version.js';
import { publicAddress } from '../../safety/redact.js';
import { browserVersion } from '../browser.js';
import { wasTurnedAway } from '../crawl/coverage.js';
import { crawl, type CrawlOptions, type Visit } from '../crawl/crawl.js';
import { Failure } from '../failure.js';
import { readStored, requireWritable, save } from '../files.js';
import { fetchPublished } from '../published.js';
import { crawlFlags, printable } from '../rerun.js';
import { withSite } from '../site.js';
import type { Target } from '../target.js';
import { commandLine, forShell, note, print, printJson } from '../terminal.js';
import { auditIn, changesSince } from './baseline.js';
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

async function auditOf(
  context: BrowserContext,
  target: Target,
  given: string,
  options: AuditOptions,
): Promise<[Audit, Visit[]]> {
  const isFolder = target.pages !== undefined;
  const result = await crawl(context, target, { ...options, takesScreenshots: options.html !== undefined });
  const { visits, broken, disallowed, stoppedBy, coverage } = result;
  const name = isFolder ? given : (visits[0]?.url ?? target.name);
  const published = await fetchPublished(context.request, result, isFolder);
  const findings = findingsOf(
    { ...result, published },
    {
      target: isFolder ? given : target.url.origin + publicAddress(target.url, target.url),
      isFolder,
      flags: crawlFlags(options),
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
  return [audit, visits];
}

export async function run(given: string, options: AuditOptions): Promise<number> {
  const { html, sarif, summary, baseline: baselineFile } = options;
  const baseline = baselineFile === undefined ? undefined : await readStored(AUDIT, baselineFile, auditIn);
  for (const file of [html, sarif, summary]) await requireWritable(file);
  const [audit, visits] = await withSite(given, options, (context, target) => auditOf(context, target, given, options));
  audit.changes = baseline && changesSince(baseline, audit, visits);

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
