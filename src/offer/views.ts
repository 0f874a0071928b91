// What `navigate` can press besides links, each under a label that no other has.
import type { Page } from '../detect/page.js';
import { findViewControls, type ViewControl } from '../detect/view-controls.js';
import { mapped, type Steps } from '../dom/steps.js';
import { groupBy, indexed } from '../model/collections.js';
import { shorten } from '../model/text.js';
import { withoutSecrets } from '../safety/secrets.js';
import type { Verdict } from '../safety/verdict.js';
import { judgeViewControl } from '../safety/view-rules.js';
import { withoutIconName } from '../tree/names.js';
import { contains, precedes, surroundings } from '../tree/structure.js';
import { linesOf, textOf } from '../tree/text.js';

export interface View extends ViewControl {
  label: string;
  /** Why it is withheld, if it is. */
  verdict: Verdict | undefined;
}

const clean = (text: string, length: number): string => shorten(withoutSecrets(text).replace(/[[\]]/g, ''), length);

/** The first words of the smallest part that holds this control and none of the others, such as its row. */
function contextOf({ tree }: Page, element: Element, others: Element[]): string {
  const replace = (inner: Element): string | undefined => (inner === element ? '' : undefined);
  for (const near of surroundings(element, 5).slice(1)) {
    if (others.some((other) => contains(near, other))) break;
    const line = linesOf(tree, [near], { limit: 80, replace }).find((text) => /\p{L}/u.test(text));
    if (line) return clean(line, 30);
  }
  return '';
}

function* distinguished(page: Page, like: View[]): Steps<View[]> {
  if (like.length === 1) return like;
  const contexts = yield* mapped(indexed(like), ([index, { element }]) =>
    contextOf(
      page,
      element,
      [like[index - 1], like[index + 1]].flatMap((other) => other?.element ?? []),
    ),
  );
  const uses = groupBy(contexts, String);
  return like.map((view, index) => {
    const context = contexts[index] ?? '';
    return { ...view, label: `${view.label}: ${context && uses.get(context)?.length === 1 ? context : index + 1}` };
  });
}

const found = new WeakMap<Page, Map<Element, View>>();

/** By their elements, in the page's order. */
export function* viewsOf(page: Page): Steps<Map<Element, View>> {
  const known = found.get(page);
  if (known) return known;
  const judged = yield* mapped(yield* findViewControls(page), (control): View[] => {
    const drawn = withoutIconName(textOf(page.tree, control.element));
    const names = [drawn, ...page.link(control.element).wording];
    // Three dots, an arrow or a count say less than the name that goes with them.
    const label = clean(names.find((text) => /\p{L}/u.test(text)) ?? names.find((text) => /\d/.test(text)) ?? '', 60);
    return label ? [{ ...control, label, verdict: judgeViewControl(page, control) }] : [];
  });
  const byOrder = (a: View, b: View): number => (precedes(a.element, b.element) ? -1 : 1);
  const views: View[] = [];
  for (const like of groupBy(judged.flat().sort(byOrder), ({ label }) => label).values())
    views.push(...(like[0].verdict ? like : yield* distinguished(page, like)));
  const byElement = new Map(views.sort(byOrder).map((view) => [view.element, view]));
  found.set(page, byElement);
  return byElement;
}
