// A group of links, or of buttons with no role, that a `field` hint names.
import { withSafeLinks } from '../classify/field-rules.js';
import { isDisabled } from '../dom/forms.js';
import { codeOf, groupName } from '../dom/names.js';
import { matches, query } from '../dom/node.js';
import { within, childrenOf, parentOf } from '../dom/tree.js';
import { isInExcluded, type View } from '../dom/view.js';
import { MARKUP } from '../lexicon/markup.js';
import { LIMITS } from '../model/limits.js';
import { withChoices, type Choice } from '../scan/field-state.js';
import type { Field } from '../scan/field.js';
import { isReachable } from '../scan/openers.js';
import type { Page } from '../scan/page.js';
import { CURRENT } from '../scan/regions.js';
import { titleBefore } from '../scan/titles.js';
import { choiceOf, labelWithoutBadge, facetLinks } from '../widgets/facet-links.js';

const PRESSABLE = 'a[href],button,[role=button],[role=link]';

function hintedChoice(view: View, element: Element): Choice | [] {
  const linked = matches(element, 'a[href],:has(a[href])') ? choiceOf(view, element) : undefined;
  if (linked) return linked;
  const isMarked =
    matches(element, `${CURRENT},[aria-pressed=true],[aria-selected=true]`) || MARKUP.current.test(codeOf(element));
  const isUsable = view.isShown(element) && !isInExcluded(view, element) && !isDisabled(element);
  return isUsable ? { label: labelWithoutBadge(view, element), element, chosen: isMarked } : [];
}

/** The choices in a group. In a list, the entry that is in force may be plain text. */
function entriesOf(holder: Element): Element[] {
  const pressable = within(holder, PRESSABLE, LIMITS.choices);
  const entries = within(holder, 'li:not(:has(li))', LIMITS.choices);
  if (entries.length > 0 && !query(holder, 'button')) return entries;
  return pressable.length > 0 ? pressable : childrenOf(holder, LIMITS.choices);
}

/** `elements` are the group itself, or its choices. */
export function choiceField(page: Page, elements: Element[], name: string): Field | undefined {
  const { view } = page;
  const shown = elements.filter((element) => isReachable(view, element));
  const [first] = shown;
  if (!first) return undefined;
  const isGroup =
    !matches(first, PRESSABLE) && (shown.length === 1 || entriesOf(first).length > 1) && entriesOf(first).length > 0;
  const element = isGroup || shown.length === 1 ? first : (parentOf(first) ?? first);
  const choices = (isGroup ? shown.flatMap(entriesOf) : shown)
    .flatMap((entry) => hintedChoice(view, entry))
    .filter((choice) => !isInExcluded(view, choice.element));
  const label = groupName(view, element) || titleBefore(view, element) || name;
  const field = withSafeLinks(page, { ...withChoices({ element, labels: [label] }, choices), widget: facetLinks });
  return field.choices.length > 0 ? field : undefined;
}
