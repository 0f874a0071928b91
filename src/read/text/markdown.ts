import { mapped, type Steps } from '../../dom/steps.js';
import { best, indexed } from '../../model/collections.js';
import { cellsWithoutSecrets, withoutSecrets } from '../../safety/secrets.js';
import { languageOf } from './code.js';
import type { Line, Phrase } from './line.js';

/** The phrases' text, with what is struck out between two marks. */
export function markStruck(
  phrases: Phrase[],
  [open, close]: [string, string],
  escape = (phrase: Phrase): string => phrase.text,
): string {
  const marked = phrases.map((phrase, index) => {
    const isEdge = (step: number): unknown => phrase.look.isStruck && !phrases[index + step]?.look.isStruck;
    return (isEdge(-1) ? open : '') + escape(phrase) + (isEdge(1) ? close : '');
  });
  return marked.join('');
}

function fenced({ text, phrases: [{ element }] }: Line): string {
  const longest = best(text.match(/`{3,}/g) ?? [], ({ length }) => length);
  const fence = longest ? `${longest}\`` : '```';
  return `${fence}${languageOf(element)}\n${text}\n${fence}`;
}

/** A page's own text never passes for a heading, a fence, a cell's edge or a strike. */
function markdownOf(line: Line): string {
  if (line.kind === 'code') return fenced(line);
  const signs = line.kind === 'row' ? /~(?=~)|\|/g : /~(?=~)/g;
  const text = markStruck(line.phrases, ['~~', '~~'], (phrase) =>
    phrase.look.isSign ? phrase.text : phrase.text.replace(signs, '\\$&'),
  );
  return line.lead + text.replace(/^(#+ |```)/, '\\$1').replace(line.kind === 'heading' ? / ?[¶#]$/ : / ?¶$/, '');
}

/** Each line as an agent gets it, without the secrets that a page may print. */
export function inMarkdown(lines: Line[]): Steps<string[]> {
  let columns: string[] = [];
  return mapped(indexed(lines), ([index, line]) => {
    const [before, after] = [lines[index - 1], lines[index + 1]];
    const text = markdownOf(line);
    if (line.kind !== 'row') return withoutSecrets(text, before?.text, after?.text);
    const cells = text.slice(2, -2).split(' | ');
    const isHead = after?.text.startsWith('|-|');
    if (isHead || before?.kind !== 'row') columns = isHead ? cells : [];
    const masked = isHead || text.startsWith('|-|') ? text : `| ${cellsWithoutSecrets(cells, columns).join(' | ')} |`;
    return withoutSecrets(masked, before?.text, after?.text);
  });
}
