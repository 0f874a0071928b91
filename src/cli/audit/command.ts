import { groupBy } from '../../model/collections.js';
import { SCAN_VERSION } from '../../model/history.js';
import { browserVersion } from '../browser.js';
import { crawl, noteGaps, type CrawlOptions, type Visit } from '../crawl.js';
import { readStored, save } from '../files.js';
import { VERSION } from '../package.js';
import { fetchPublished } from '../published.js';
import { withSite } from '../site.js';
import { note, print, printJson } from '../terminal.js';
import { changesSince } from './baseline.js';
import { findingsOf, scorecardOf } from './findings.js';
import { AUDIT, LEVELS, type Audit, type RouteReport } from './format.js';
import { auditPage } from './page.js';
import { summaryOf } from './summary.js';

interface AuditOptions extends CrawlOptions {
  json?: boolean;
  html?: string;
  failOn: string;
  baseline?: string;
  storageState?: string;
}

function routeReport(visits: [Visit, ...Visit[]]): RouteReport {
  const [{ route, title, tools, refused, otherTools, census }] = visits;
  return {
    route,
    pages: visits.map(({ url }) => url),
    title,
    tools: tools
      .filter(({ isApproved }) => isApproved)
      .map(({ annotations, isApproved, wholeSchema, history, sample, values, ...capability }) => capability),
    refused,
    otherTools: otherTools.map(({ inputSchema, ...tool }) => tool),
    census,
  };
}

export async function run(given: string, options: AuditOptions): Promise<number> {
  const baseline = options.baseline === undefined ? undefined : await readStored(AUDIT, options.baseline);
  const [audit, visits] = await withSite(given, options, async (context, target): Promise<[Audit, Visit[]]> => {
    const result = await crawl(context, target, { ...options, takesScreenshots: options.html !== undefined });
    noteGaps(result);
    const findings = findingsOf({
      ...result,
      published: await fetchPublished(context.request, result, target.pages !== undefined),
    });
    const report: Audit = {
      formatVersion: AUDIT.version,
      scanVersion: SCAN_VERSION,
      target: target.pages ? given : (result.visits[0]?.url ?? given),
      createdAt: new Date().toISOString(),
      productVersion: VERSION,
      browserVersion: browserVersion(context),
      hasScript: result.visits.some(({ hasScript }) => hasScript),
      scorecard: scorecardOf(findings),
      findings,
      routes: [...groupBy(result.visits, ({ route }) => route).values()].map(routeReport),
      broken: result.broken,
      disallowed: result.disallowed,
      stoppedBy: result.stoppedBy,
    };
    return [report, result.visits];
  });
  audit.changes = baseline && changesSince(baseline, audit, visits);

  if (options.json) printJson(audit);
  else print(...summaryOf(audit));
  if (options.html !== undefined) {
    await save(options.html, auditPage(audit, visits));
    note(`Wrote ${options.html}.`);
  }
  const failing = LEVELS.slice(0, LEVELS.findIndex((level) => level.toLowerCase() === options.failOn) + 1);
  return Number(failing.some((level) => audit.scorecard[level].failed > 0));
}
