import { tidy } from '../../model/text.js';
import type { Audit } from './format.js';
import { few, overviewOf, scoreLine } from './overview.js';

const MOST_LINES = 3;
const MOST_CHANGES = 15;

/** In a code span, a site's text makes no link, mention or markup. */
const code = (text: string): string => `\`${tidy(text).replaceAll('`', "'")}\``;

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];

/** A short report for a CI job's page. */
export function markdownOf(audit: Audit): string {
  const { gets, tools, failures, extent, unchecked, changes, unchanged, notCompared } = overviewOf(audit);
  const changed = few(
    (changes ?? []).map(([kind, detail]) => `${kind}: ${code(detail)}`),
    MOST_CHANGES,
  );
  return `${[
    `## Agent tools audit of ${code(audit.target)}`,
    '',
    `${scoreLine(audit)}. Checked: ${code(extent)}.`,
    '',
    `${gets} ${tools.map(({ name }) => code(name)).join(', ') || 'no tool'}.`,
    ...section(
      'To fix',
      failures.flatMap(({ level, problem, id, evidence }) => [
        `- **${level}** ${problem} (${code(id)})`,
        ...few(evidence, MOST_LINES).map((line) => `  - ${code(line)}`),
      ]),
    ),
    ...section(
      'Not checked',
      unchecked.map((line) => `- ${code(line)}`),
    ),
    ...section('Since the baseline', changes?.length === 0 ? [unchanged] : changed.map((line) => `- ${line}`)),
    ...section(
      'Not compared with the baseline',
      notCompared.map((line) => `- ${code(line)}`),
    ),
  ].join('\n')}\n`;
}
