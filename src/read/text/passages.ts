import { mapped, type Steps } from '../../dom/steps.js';
import { fold } from '../../lexicon/match.js';
import { best } from '../../model/collections.js';

/** The lines that have the most of the query's words, each with what follows it, since a label precedes its value. */
export function* passages(lines: string[], wanted: string): Steps<string> {
  const words = fold(wanted).split(' ').filter(Boolean);
  const scores = (yield* mapped(lines, fold)).map((line) => words.filter((word) => line.includes(word)).length);
  const top = best(scores, (score) => score);
  const isKept = (index: number): boolean =>
    scores[index] === top ||
    (index < lines.length && scores[index - 1] === top && (lines[index - 1]?.length ?? 0) < 120);
  const around = (line: string): string => {
    if (line.startsWith('```')) return line;
    const start = Math.max(line.toLowerCase().indexOf(words[0] ?? '') - 200, 0);
    return line.length > 800 ? `${start > 0 ? '…' : ''}${line.slice(start, start + 800)}…` : line;
  };
  return top
    ? lines
        .flatMap((line, index) => (isKept(index) ? [around(line), ...(isKept(index + 1) ? [] : ['…'])] : []))
        .slice(0, -1)
        .join('\n')
    : '';
}
