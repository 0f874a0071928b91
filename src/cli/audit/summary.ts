import { groupBy } from '../../model/collections.js';
import { counted, table } from '../terminal.js';
import { LEVELS, type Audit, type Finding } from './format.js';

const MOST_LINES = 3;
const MOST_CHANGES = 30;

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function few(lines: string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

const failureLines = ({ level, id, title, evidence }: Finding): string[] => [
  `${level}: ${title} [${id}]`,
  ...indented(few(evidence, MOST_LINES)),
];

export function summaryOf({ target, routes, findings, scorecard, changes, disallowed }: Audit): string[] {
  const tools = [
    ...groupBy(
      routes.flatMap(({ route, tools: own, otherTools }) => [
        ...own.map(({ name, risk }) => ({ name, route, kind: `${risk.level} risk` })),
        ...otherTools.map(({ name }) => ({ name, route, kind: 'another script' })),
      ]),
      ({ name }) => name,
    ).values(),
  ];
  const withheld = [
    ...groupBy(
      routes.flatMap(({ refused }) => refused),
      ({ code }) => code,
    ),
  ];
  const failures = findings.filter(({ status }) => status === 'fail');
  const pages = routes.flatMap((route) => route.pages).length;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...indented(lines)] : [];
  return [
    `${target}: ${counted(pages, 'page')} on ${counted(routes.length, 'route')}${disallowed > 0 ? `, leaving out ${disallowed} for robots.txt` : ''}`,
    ...section(
      'Agents get',
      table(
        tools.map(([{ name, kind, route }, ...more]) => [
          name,
          kind,
          more.length > 0 ? counted(more.length + 1, 'route') : route,
        ]),
      ),
    ),
    ...section(
      'Withheld',
      table(
        withheld.map(([code, group]) => [
          code,
          few([...new Set(group.map(({ label }) => label.slice(0, 30)))], MOST_LINES).join(', '),
        ]),
      ),
    ),
    ...section('Failed checks (--html and --json have a fix prompt for each)', failures.flatMap(failureLines)),
    ...section(
      'Since the baseline',
      changes?.length === 0
        ? ['Nothing has changed.']
        : few(table(changes?.map(({ kind, detail }) => [kind.replace('_', ' '), detail]) ?? []), MOST_CHANGES),
    ),
    '',
    `Passed: ${LEVELS.map((level) => `${level} ${scorecard[level].passed} of ${scorecard[level].passed + scorecard[level].failed}`).join(', ')}`,
  ];
}
