import { attribute, rawText } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { beginsWith, fold, mentions, patternOf } from '../../lexicon/match.js';
import { once } from '../../model/collections.js';
import { wordingOf } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf } from '../../tree/roles.js';
import { lineage } from '../../tree/structure.js';
import { iconOf } from '../forms.js';
import { addressOf } from '../links.js';
import { pagingIn } from './numbers.js';

export type Direction = 'next' | 'previous' | 'first' | 'last';

/** A control that may turn the page, judged by itself alone. */
export interface Turn {
  element: Element;
  /** Undefined for a bare icon. */
  direction: Direction | 'more' | undefined;
  by: 'words' | 'markup' | 'arrow';
  /** Whether its words are about pages or results, and not just "next". */
  namesPages: boolean;
}

export const DIRECTIONS: Direction[] = ['next', 'previous', 'first', 'last'];
const ARROWS: [RegExp, Direction][] = [
  [/^([>›»→▶►❯⟩〉＞]\||⇥|⏭)$/, 'last'],
  [/^(\|[<‹«←◀◄❮⟨〈＜]|⇤|⏮)$/, 'first'],
  [/^[>›»→▶►▸❯⟩〉＞≫]+$/, 'next'],
  [/^[<‹«←◀◄◂❮⟨〈＜≪]+$/, 'previous'],
];
const CODES: [RegExp, Direction][] = [
  [/\bnext|\b(forward|older)\b|(chevron|arrow|angle|caret) right/, 'next'],
  [/\bprev(?!iew)|\b(back|newer)\b|(chevron|arrow|angle|caret) left/, 'previous'],
  [/\bfirst\b/, 'first'],
  [/\blast\b/, 'last'],
];

const pagingWords = once(
  () => new RegExp(([...DIRECTIONS, 'older', 'newer', 'more'] as const).map(patternOf).join('|')),
);
const fillers = once(
  () =>
    new RegExp(
      `${([...DIRECTIONS, 'older', 'newer', 'page', 'results', 'more'] as const).map(patternOf).join('|')}| (\\d+|..?|the|zur)(?= )`,
      'g',
    ),
);

/** "Next page" and "Go to the next 20 results" turn the page. "Next chapter" and "Next 5 pages" do not. */
function directionOfWords(text: string): Turn['direction'] {
  const folded = ` ${fold(text)} `;
  if (text.length > 50 || !pagingWords().test(folded) || /\d pages/.test(folded)) return undefined;
  // After a number, any noun names the rows, as in "View next 50 messages".
  const counted = folded
    .replace(/^ (?:view|show|see|go to) /, ' ')
    .replace(/( \d\d+) (?!days|hours|minutes|seconds|weeks|months|years)[^ ]+ $/, '$1 ');
  const rest = counted.replace(fillers(), ' ').trim();
  if (beginsWith(text.replace(/\d+/, ''), 'more') && (!rest || (rest.split(' ').length < 3 && !/^more/i.test(text))))
    return 'more';
  if (rest.length > 2) return undefined;
  if (mentions(text, 'older')) return 'next';
  return mentions(text, 'newer') ? 'previous' : DIRECTIONS.find((direction) => mentions(text, direction));
}

/** A quick test that spares most of a page's links a closer look. */
function mayTurn(element: Element, text: string): boolean {
  const said = `${text} ${attribute(element, 'aria-label')} ${attribute(element, 'title')} ${attribute(element, 'value')}`;
  const classes = (count: number): string =>
    lineage(element, count)
      .map((near) => attribute(near, 'class'))
      .join();
  if (
    /next|prev/i.test(attribute(element, 'rel') + attribute(element, 'class')) ||
    pagingWords().test(` ${fold(said)} `)
  )
    return true;
  if (text) return text.length < 4 || /_/.test(text);
  return (
    MARKUP.pager.test(classes(3).toLowerCase()) ||
    /next|prev|page|right|left/i.test(element.innerHTML.slice(0, 300) + attribute(element, 'href') + classes(1))
  );
}

const showsAll = (text: string): boolean => beginsWith(text.replace(/^(show|view|see) /i, ''), 'all');

/** Whether a link only moves to another month or day. */
function turnsCalendar(tree: PageTree, element: Element): boolean {
  const url = addressOf(tree, element);
  const changed = [...(url?.searchParams ?? [])].filter(([key, value]) => tree.url.searchParams.get(key) !== value);
  return changed.length > 0 && changed.every(([key]) => /^(m|cal\w*|\w*(month|year|week|date))$/i.test(key));
}

export function turnOf(tree: PageTree, element: Element, text: string): Turn | undefined {
  if (!mayTurn(element, text)) return undefined;
  const wording = wordingOf(tree, element).filter((each) => !/^[a-z]+_[a-z_]+$/.test(each));
  if (wording.some((each) => showsAll(each)) || turnsCalendar(tree, element)) return undefined;
  const namesPages = wording.some((each) => mentions(each, 'page', 'older', 'newer') || /\d\d/.test(each));
  const worded = wording.map(directionOfWords).find(Boolean);
  if (worded) return { element, direction: worded, by: 'words', namesPages };

  const code = [
    ...lineage(element, 1).map(codeOf),
    attribute(element, 'rel'),
    ...iconOf(element).map((icon) => `${codeOf(icon)} ${fold(attribute(icon, 'src').replace(/.*\//, ''))}`),
    /_/.test(text) && fold(text),
  ];
  const arrow = ARROWS.find(([pattern]) =>
    pattern.test(rawText(element).replace(/[\s[\]]/g, '') || (wording[0] ?? '')),
  )?.[1];
  const said = fold(wording[0] ?? '');
  const coded = CODES.find(([pattern]) => pattern.test(code.join(' ')))?.[1];
  if (/ /.test(said) && pagingWords().test(` ${said} `) && !pagingIn(addressOf(tree, element))) return undefined;
  // In a language that is not listed, a word or two may well mean what the markup says.
  if (
    coded &&
    said.split(' ').length <= 3 &&
    !(arrow && /first|last/.test(coded) && !/first|last/.test(codeOf(element)))
  ) {
    return { element, direction: coded, by: 'markup', namesPages: false };
  }
  return said ? undefined : { element, direction: arrow, by: 'arrow', namesPages: false };
}
