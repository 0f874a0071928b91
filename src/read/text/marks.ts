// How a page's text shows what `navigate` can press.
import type { Page } from '../../detect/page.js';
import { matches } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { viewsOf } from '../../offer/views.js';
import { isNavigable } from '../../safety/link-rules.js';
import { textOf } from '../../tree/text.js';
import { drawnLabel } from '../menu.js';

/** After this many, the rows' icons have shown their pattern. */
const MOST_IN_ROWS = 3;

/** With `marksLinks`, as in a menu, where links stand beside commands that are withheld. */
export function* marksOn(page: Page, marksLinks: boolean): Steps<(element: Element) => string | undefined> {
  const views = yield* viewsOf(page);
  let inRows = 0;
  return (element) => {
    const view = views.get(element);
    if (!view)
      return marksLinks && matches(element, 'a[href]') && isNavigable(page, element)
        ? `[${drawnLabel(page, element)}]`
        : undefined;
    const isCurrent = view.isOn && view.sign !== 'opens';
    // What is open needs no press, and a long label is the page's own text.
    if (view.verdict || (view.isOn && !isCurrent) || view.label.endsWith('…')) return undefined;
    const isRowsIcon = page.list?.holds(element) && !/\p{L}/u.test(textOf(page.tree, element));
    return isRowsIcon && ++inRows > MOST_IN_ROWS ? undefined : `[${view.label}]${isCurrent ? ' (current)' : ''}`;
  };
}
