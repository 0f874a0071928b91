// A button that opens a menu or a dialog of choices. What it holds shows only when it is open.
import { SEGMENT } from '../../controls/date-segments.js';
import { datesIn } from '../../controls/date.js';
import { ASKS, withChoices, type Field } from '../../controls/field.js';
import { hasAttribute, matches, query, queryAll, rootOf } from '../../dom/node.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { isExactly, mentions } from '../../lexicon/match.js';
import { LIMITS } from '../../model/limits.js';
import { tidy } from '../../model/text.js';
import { labelIn, labelsOf, statedName, wordsIn } from '../../tree/names.js';
import { isInSight, type PageTree } from '../../tree/page-tree.js';
import { COLUMN_HEADINGS, FIELDS, MENUS, OPTIONS } from '../../tree/roles.js';
import { closest, groupOf, isElement, isText, lineage, nodesOf, partsOf, wrappedBy } from '../../tree/structure.js';
import { titleBefore } from '../../tree/titles.js';
import type { Landmarks } from './landmarks.js';

const OPENS = '[aria-haspopup]:not([aria-haspopup=false])';
const MOST_BUTTONS = 40;

function read(tree: PageTree, element: Element): Field[] {
  // Its value or a count may follow its name, as in "Brand: Acme" or "Brand 2".
  const pieces = nodesOf(wrappedBy(element).at(-1) ?? element).map((node) =>
    isElement(node) ? (tree.isShown(node) ? wordsIn(tree, node) : '') : isText(node) ? tidy(node.data) : '',
  );
  const first = pieces.find((piece) => piece && wordsIn(tree, element).includes(piece)) ?? '';
  const stated =
    statedName(tree, element) ||
    labelsOf(tree, element)
      .filter(tree.isRendered)
      .map((each) => wordsIn(tree, each))
      .join(' ');
  const title = !stated && ASKS.test(first) ? titleBefore(tree, element) : '';
  const [label = ''] = (stated || title || first).split(/[,:(]|\s\d+\b/).map(tidy);
  if (!/\p{L}/u.test(label) || isExactly(label, 'filter')) return [];
  const dates = datesIn({ kind: 'menu', type: 'text', element, labels: [label, first], choices: [], value: undefined });
  if (dates) return dates.map((date) => ({ ...date, labels: [label] }));
  // A custom element may keep its options, and whether it takes several, in its own markup.
  const { host } = rootOf(element) as Partial<ShadowRoot>;
  const options = (host ? queryAll(host, OPTIONS) : []).map((option) => ({
    label: labelIn(tree, option),
    element: option,
    chosen: false,
  }));
  const takesOne = mentions(label, 'sort') || (host && options.length > 0 && !hasAttribute(host, 'multiple'));
  return [{ ...withChoices({ kind: 'menu', element, labels: [label] }, options, !takesOne), value: undefined }];
}

/** Beside a box, a button is only that box's arrow or calendar. */
function isBesideBox(button: Element): boolean {
  const group = groupOf(button) ?? button;
  return (
    lineage(group, 1).some((near) => matches(near, '[role=group],[class*=input i]')) &&
    (partsOf(group, 8).some((part) => matches(part, FIELDS)) || query(group, SEGMENT) !== undefined)
  );
}

export function* findMenuButtons({ tree, inventory, list }: Landmarks): Steps<Field[]> {
  const isCandidate = (button: Element): boolean =>
    lineage(button, 1).some((near) => matches(near, OPENS)) &&
    !list?.holds(button) &&
    !closest(button, `${MENUS},${COLUMN_HEADINGS},[role=banner],body > header`) &&
    !isBesideBox(button) &&
    !matches(button, '[aria-haspopup=listbox][tabindex="-1"]') &&
    isInSight(tree, button);
  const buttons = list ? yield* where(inventory.buttons.slice(0, LIMITS.controls), isCandidate) : [];
  return (yield* mapped(buttons.slice(0, MOST_BUTTONS), (button) => read(tree, button))).flat();
}
