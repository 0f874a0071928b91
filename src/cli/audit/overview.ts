// An audit in a few facts, for each of its reports to lay out.
import { groupBy } from '../../model/collections.js';
import { REFUSALS, type RefusalCode } from '../../model/refusals.js';
import { shorten } from '../../model/text.js';
import { gapLines } from '../crawl/coverage.js';
import { counted } from '../terminal.js';
import { LEVELS, type Audit, type Finding } from './format.js';

const MOST_NAMED = 3;
const MOST_ROUTES = 10;

export interface Overview {
  /** What heads the tools. On a site without the script, no agent has them yet. */
  gets: string;
  tools: { name: string; kind: string; where: string; description: string }[];
  withheld: { code: RefusalCode; reason: string; labels: string[] }[];
  /** The gravest first. */
  failures: Finding[];
  extent: string;
  unchecked: string[];
  /** Undefined with no baseline. */
  changes: [kind: string, detail: string][] | undefined;
  /** What to say where the baseline shows no change. */
  unchanged: string;
  /** The pages that the comparison with the baseline leaves out. */
  notCompared: string[];
}

export function overviewOf({ routes, findings, coverage, changes, notCompared = [], hasScript }: Audit): Overview {
  const tools = routes.flatMap(({ route, tools: own, otherTools }) => [
    ...own.map(({ name, risk, description }) => ({ name, route, description, kind: `${risk.level} risk` })),
    ...otherTools.map(({ name, description }) => ({ name, route, description, kind: 'another script' })),
  ]);
  const pages = routes.flatMap((route) => route.pages).length;
  const skipped = notCompared.map(({ route, count, pages: first }) => {
    const named = first.slice(0, MOST_NAMED).join(', ');
    return count === 1 ? named : `${count} pages of ${route}: ${named}${count > MOST_NAMED ? ' and others' : ''}`;
  });
  return {
    gets: hasScript ? 'Agents get' : 'With the script tag, agents would get',
    tools: [...groupBy(tools, ({ name }) => name).values()].map(([{ route, ...tool }, ...more]) => ({
      ...tool,
      where: more.length > 0 ? counted(more.length + 1, 'route') : route,
    })),
    withheld: [
      ...groupBy(
        routes.flatMap(({ refused }) => refused),
        ({ code }) => code,
      ),
    ].map(([code, group]) => ({
      code,
      reason: REFUSALS[code],
      labels: [...new Set(group.map(({ label }) => shorten(label, 30)))],
    })),
    failures: LEVELS.flatMap((level) => findings.filter((each) => each.status === 'fail' && each.level === level)),
    extent: `${counted(pages, 'page')} on ${counted(routes.length, 'route')}${coverage.scope === '/' ? '' : ` under ${coverage.scope}`}${coverage.isComplete ? '' : ', which is only a part of the site'}`,
    unchecked: gapLines(coverage),
    changes: changes?.map(({ kind, detail }) => [
      kind === 'not_checked' ? 'Not checked' : kind.replace('_', ' '),
      detail,
    ]),
    unchanged:
      coverage.isComplete && skipped.length === 0
        ? 'Nothing has changed.'
        : 'The pages that were checked are as they were.',
    notCompared: few(skipped, MOST_ROUTES),
  };
}

export function few(lines: string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

export const scoreLine = ({ scorecard }: Audit): string =>
  `Passed: ${LEVELS.map((level) => `${level} ${scorecard[level].passed} of ${scorecard[level].passed + scorecard[level].failed}`).join(', ')}`;
