// A margin on the page does not move what is fixed to the window, nor shorten what is as large as the window.
import { fromDocument, tagOf } from '../../src/dom/node.js';
import { boundsOf } from '../../src/inspect/boxes.js';
import { childrenOf } from '../../src/tree/structure.js';

const MOST_ELEMENTS = 10_000;
const GAP = 16;

const ACROSS = { start: 'left', end: 'right', size: 'width', max: 'maxWidth', min: 'minWidth' } as const;
const DOWN = { start: 'top', end: 'bottom', size: 'height', max: 'maxHeight', min: 'minHeight' } as const;

const overlap = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

/** Outer elements come first, so that each is measured after what holds it has moved. */
function* visibleElements(): Generator<[Element, CSSStyleDeclaration]> {
  const queue: Element[] = [fromDocument(document, 'body')];
  for (let at = 0, element; at < MOST_ELEMENTS && (element = queue[at]); at++) {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.opacity === '0' || tagOf(element) === 'wcc-inspector') continue;
    if (style.visibility === 'visible') yield [element, style];
    for (const child of childrenOf(element)) queue.push(child);
  }
}

/** A finished animation styles an element without changing its markup, and is undone by `cancel`. */
const restyle = (element: Element, style: Keyframe, composite?: CompositeOperation): Animation =>
  Element.prototype.animate.call(element, [style, style], { fill: 'forwards', composite });

/** Moves or shrinks whatever the open panel would cover for good. */
export function moveAside(panel: DOMRect): Animation[] {
  const { start, end, size, max, min } = panel.left > 1 ? ACROSS : DOWN;
  const [edge, whole] = [panel[start], panel[end]];
  const changes: Animation[] = [];
  for (const [element, { position, overflowY }] of visibleElements()) {
    const box = boundsOf(element);
    if (!overlap(box, panel)) continue;
    const isFixed = position === 'fixed';
    // The page itself can be scrolled above a panel at the foot, but not a part that scrolls by itself.
    const fillsWindow =
      box[start] >= 0 &&
      Math.abs(box[end] - whole) <= GAP &&
      (size === 'width' || /auto|scroll|hidden/.test(overflowY));
    const isLarge = box[size] + 2 * GAP > edge || !isFixed;
    const room = edge - (isFixed && box[start] > edge / 2 ? 0 : Math.max(box[start], 0));
    if ((isFixed || fillsWindow) && isLarge && room > 0)
      changes.push(restyle(element, { [max]: `${room}px`, [min]: '0', boxSizing: 'border-box' }));
    const excess = boundsOf(element)[end] - edge;
    if (!isFixed || excess <= 1) continue;
    // It keeps its distance from the window's edge, as far as there is room.
    const shift = Math.min(Math.max(panel[size], excess), Math.max(boundsOf(element)[start], excess));
    changes.push(restyle(element, { translate: size === 'width' ? `${-shift}px 0` : `0 ${-shift}px` }, 'add'));
  }
  return changes;
}

/** How far the folded panel must rise to be clear of a chat button or a bar at the foot. */
export function liftFor(panel: DOMRect): number {
  const boxes = [...visibleElements()]
    .flatMap(([element, { position }]) => (position === 'fixed' ? boundsOf(element) : []))
    .filter(({ top }) => top > panel.height + 2 * GAP)
    .sort((a, b) => b.bottom - a.bottom);
  const raised = DOMRect.fromRect(panel);
  for (const box of boxes) if (overlap(box, raised)) raised.y = box.top - GAP - panel.height;
  return panel.y - raised.y;
}
