// A table's sortable headings, which make two fields: the column and the direction. Telling their values forces layout,
// so a call does that, in `read/order.ts`.
import { withChoices, type Field } from '../../controls/field.js';
import { hasAttribute, query, queryAll } from '../../dom/node.js';
import { mapped, type Steps } from '../../dom/steps.js';
import { wordsIn } from '../../tree/names.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf, FIELDS } from '../../tree/roles.js';
import { groupOf, holderOfWords, partsOf, surroundings, wrappedBy } from '../../tree/structure.js';
import { headingText } from '../../tree/titles.js';
import { addressOf } from '../links.js';
import type { Landmarks } from './landmarks.js';

export const SORT_DIRECTIONS = ['ascending', 'descending'];

/** The heading, and the wrapper and button that it may leave its marks to. */
export const partsOfHeading = (heading: Element): Element[] => [
  ...new Set([...wrappedBy(heading), ...surroundings(heading, 1), ...partsOf(heading, 2)]),
];

function controlOf(tree: PageTree, heading: Element): Element | undefined {
  // An icon's words, if it has any, are no part of the column's name.
  const worded = queryAll(heading, 'a[href],button,[role=button]').find((control) => {
    const words = wordsIn(tree, control);
    return /\D/.test(words) && wordsIn(tree, heading).includes(words);
  });
  const url = worded && addressOf(tree, worded);
  if (worded) return !url || url.pathname === tree.url.pathname || /sort|order/i.test(url.href) ? worded : undefined;
  const isSortable = (part: Element): boolean =>
    hasAttribute(part, 'aria-sort') ||
    (/\b(sort\w*|orderable)\b/.test(codeOf(part)) && !/\b(none|disabled|no sort)\b/.test(codeOf(part)));
  const words = holderOfWords(heading);
  const hasPointer = (part: Element): boolean => tree.styleOf(part)('cursor') === 'pointer';
  const looksSortable = hasPointer(words) && !hasPointer(groupOf(heading) ?? heading) && !query(heading, FIELDS);
  return looksSortable || partsOfHeading(heading).some(isSortable) ? words : undefined;
}

export function* findSortHeadings({ tree, list }: Landmarks): Steps<Field[]> {
  const controls = yield* mapped(
    list?.headings ?? [],
    (heading) => !tree.concealment(heading) && controlOf(tree, heading),
  );
  const columns = controls.flatMap((element) =>
    element ? { label: headingText(tree, element), element, chosen: false } : [],
  );
  const element = columns[0]?.element;
  if (!element) return [];
  const directions = SORT_DIRECTIONS.map((label) => ({ label, element, chosen: false }));
  return [
    { ...withChoices({ kind: 'links', element, labels: ['Sort'] }, columns), sorts: 'column' },
    { ...withChoices({ kind: 'links', element, labels: ['Order'] }, directions), sorts: 'direction' },
  ];
}
