// A group of links, or of buttons with no role, that a `field` hint names.
import { withChoices, type Choice, type Field } from '../../controls/field.js';
import { matches, query } from '../../dom/node.js';
import { LIMITS } from '../../model/limits.js';
import type { PageTree } from '../../tree/page-tree.js';
import { isChosen, isDisabled } from '../../tree/roles.js';
import { groupOf, partsOf, within } from '../../tree/structure.js';
import { choiceLabel, groupName, titleBefore } from '../../tree/titles.js';
import { choiceOf } from '../fields/facet-links.js';
import { isReachable } from '../openers.js';

const PRESSABLE = 'a[href],button,[role=button],[role=link]';

function hintedChoice(tree: PageTree, holder: Element, element: Element): Choice | [] {
  const linked = matches(element, 'a[href],:has(a[href])') ? choiceOf(tree, holder, element) : undefined;
  if (linked) return linked;
  return tree.isShown(element) && !isDisabled(element)
    ? { label: choiceLabel(tree, element), element, chosen: isChosen(element) }
    : [];
}

/** The choices in a group. In a list, the entry that is in force may be plain text. */
function entriesOf(holder: Element): Element[] {
  const pressable = within(holder, PRESSABLE, LIMITS.choices);
  const entries = within(holder, 'li:not(:has(li))', LIMITS.choices);
  if (entries.length > 0 && !query(holder, 'button')) return entries;
  return pressable.length > 0 ? pressable : partsOf(holder, LIMITS.choices);
}

/** `elements` are the group itself, or its choices. */
export function choiceField(tree: PageTree, elements: Element[], name: string): Field | undefined {
  const shown = elements.filter((element) => isReachable(tree, element));
  const [first] = shown;
  if (!first) return undefined;
  const isGroup =
    !matches(first, PRESSABLE) && (shown.length === 1 || entriesOf(first).length > 1) && entriesOf(first).length > 0;
  const element = isGroup || shown.length === 1 ? first : (groupOf(first) ?? first);
  const choices = (isGroup ? shown.flatMap(entriesOf) : shown).flatMap((entry) => hintedChoice(tree, element, entry));
  const label = groupName(tree, element) || titleBefore(tree, element) || name;
  const field = withChoices({ kind: 'links', element, labels: [label] }, choices);
  return field.choices.length > 0 ? field : undefined;
}
