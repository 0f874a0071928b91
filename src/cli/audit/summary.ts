import { table } from '../terminal.js';
import type { Audit, Finding } from './format.js';
import { few, overviewOf, scoreLine } from './overview.js';

const MOST_LINES = 3;
const MOST_CHANGES = 30;

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...indented(lines)] : []);

const failureLines = ({ level, id, problem, evidence }: Finding): string[] => [
  `${level}: ${problem} [${id}]`,
  ...indented(few(evidence, MOST_LINES)),
];

/** The report on a terminal. */
export function summaryOf(audit: Audit): string[] {
  const { gets, tools, withheld, failures, extent, unchecked, changes, unchanged, notCompared } = overviewOf(audit);
  return [
    `${audit.target}: ${extent}`,
    ...section(gets, table(tools.map(({ name, kind, where }) => [name, kind, where]))),
    ...section('Withheld', table(withheld.map(({ code, labels }) => [code, few(labels, MOST_LINES).join(', ')]))),
    ...section('Failed checks (--html and --json have a fix prompt for each)', failures.flatMap(failureLines)),
    ...section('Not checked', unchecked),
    ...section('Since the baseline', changes?.length === 0 ? [unchanged] : few(table(changes ?? []), MOST_CHANGES)),
    ...section('Not compared with the baseline', notCompared),
    '',
    scoreLine(audit),
  ];
}
