import type { FormFacts } from '../detect/forms.js';
import type { Page } from '../detect/page.js';
import { isValidSelector, queryAll } from '../dom/node.js';
import type { Ground } from '../model/clue.js';
import { MODES, TOOL_NAME, type OptIn } from '../model/opt-in.js';
import { REFUSALS } from '../model/refusals.js';
import { chooseButton, effectOfSubmitting, formLabel } from '../safety/form-rules.js';
import type { Verdict } from '../safety/verdict.js';
import { isInExcluded } from '../tree/page-tree.js';
import { partsIn } from './filter/filter-clues.js';
import type { Draft } from './offer.js';
import { searchOn } from './search/judge-search.js';
import { findQuery } from './search/search-clues.js';
import { named } from './target.js';
import { factsFor, invalid, judgeOptedIn, judgeWrite } from './writes.js';

const VOUCHED: Ground = { id: 'vouched', reason: 'The owner vouches for it with <wcc-tool>' };

/** The elements that a `<wcc-tool>` is for, or what is wrong with it and how to fix that. */
function resolve(page: Page, optIn: OptIn): [Element, ...Element[]] | Verdict {
  if (!(MODES as readonly string[]).includes(optIn.mode)) return invalid(`Set mode to one of ${MODES.join(', ')}.`);
  const needsName = optIn.mode === 'prepare' || optIn.mode === 'confirm';
  if ((optIn.name || needsName) && !TOOL_NAME.test(optIn.name))
    return invalid('Set name to 1 to 64 letters, digits, "_", "-" or ".", such as add_to_basket.');
  if (!optIn.for || !isValidSelector(optIn.for))
    return invalid('Set for to a valid CSS selector, such as form.basket.');
  const [first, ...rest] = page.inventory.roots
    .flatMap((root) => queryAll(root, optIn.for))
    .filter((element) => !isInExcluded(page.tree, element));
  return first
    ? [first, ...rest]
    : invalid('Its for selector matches nothing on this page that is not excluded. Point it at the form.');
}

function addReading(draft: Draft, form: FormFacts, optIn: OptIn): Verdict | undefined {
  const { page } = draft;
  const chosen = chooseButton(page, form, optIn.mode as 'search' | 'filter');
  const button = chosen === 'ambiguous' ? form.buttons.find((each) => each.submits) : chosen;
  if (effectOfSubmitting(page, form, button) === 'destructive_or_financial')
    return { code: 'changes_state', sideEffect: 'destructive_or_financial' };
  const own = { name: optIn.name || optIn.mode, description: optIn.description };
  if (optIn.mode === 'search') {
    const field = findQuery(page, form)?.field;
    if (!field) return invalid('There is no text box in it. Use mode="filter".');
    draft.searches.push({ ...searchOn(page, form, field, button?.element, [VOUCHED], 1), ...own, isVouched: true });
    return undefined;
  }
  const parts = partsIn(page, form, button?.element, VOUCHED).map((part) => ({ ...part, isVouched: true }));
  if (parts.length === 0) return invalid('There is no control in it that can be set safely. Point for at the filters.');
  if (own.name === 'filter') draft.parts.push(...parts);
  else
    draft.filters.push({
      ...own,
      label: formLabel(form),
      properties: named(parts),
      grounds: [VOUCHED],
      confidence: 1,
    });
  return undefined;
}

function addOptIn(draft: Draft, optIn: OptIn, isBuiltIn: (name: string) => boolean): Verdict | undefined {
  const { page } = draft;
  const elements = resolve(page, optIn);
  if ('code' in elements) return elements;
  const isTaken = [...draft.searches, ...draft.filters, ...draft.writes].some(({ name }) => name === optIn.name);
  if (isTaken || (isBuiltIn(optIn.name) && optIn.name !== optIn.mode))
    return invalid('Another tool has that name. Choose a different one.');
  const reads = optIn.mode === 'search' || optIn.mode === 'filter';
  const form = reads ? factsFor(page, elements.find(page.tree.isShown) ?? elements[0]) : undefined;
  for (const element of [...elements, ...(form ? [form.element] : [])]) draft.claimed.add(element);
  if (form) return judgeOptedIn(page, form) ?? addReading(draft, form, optIn);
  const write = judgeWrite(page, elements, optIn);
  if ('code' in write) return write;
  draft.writes.push(write);
  return undefined;
}

/** Adds the owner's `<wcc-tool>` elements to an offer, before the scan's own findings. */
export function addOptIns(draft: Draft, optIns: OptIn[], isBuiltIn: (name: string) => boolean): void {
  for (const optIn of optIns) {
    const verdict = addOptIn(draft, optIn, isBuiltIn);
    if (verdict)
      draft.withheld.push({ message: REFUSALS[verdict.code], ...verdict, label: `<wcc-tool> ${optIn.name}`.trim() });
  }
}
