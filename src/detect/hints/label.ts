// A hint's `label`, which narrows its selector to the matches that have certain words.
import { matches, queryAll, rawText } from '../../dom/node.js';
import { fold } from '../../lexicon/match.js';
import { tidy } from '../../model/text.js';
import { namesOf, wordingOf } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';

/** A count beside a label changes from day to day. */
export const withoutNumbers = (label: string): string =>
  (/\p{L}/u.test(label) && tidy(label.replace(/\(\d[\d.,]*\)|(?<!\p{L})\d[\d.,]*(?!\p{L})/gu, ''))) || tidy(label);

/** An arrow is no word, so it is compared as it is. */
export function hasLabel(tree: PageTree, element: Element, label: string): boolean {
  const wanted = fold(label).split(' ').filter(Boolean);
  const choices = matches(element, 'select') ? queryAll(element, 'option').slice(0, 50).map(rawText) : [];
  return [...wordingOf(tree, element), ...namesOf(tree, element), ...choices].some((text) =>
    wanted.length > 0 ? wanted.every((word) => fold(text).split(' ').includes(word)) : tidy(text) === label,
  );
}
