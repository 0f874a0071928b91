// A mouse, which sends what a real one does: https://www.w3.org/TR/pointerevents/#compatibility-mapping-with-mouse-events
import { dispatch, matches } from '../dom/node.js';
import { closest, lineage } from '../tree/structure.js';
import { focus } from './keyboard.js';

const FOCUSABLE = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';

/** The element that the pointer rests on, and its ancestors. */
let hovered: Element[] = [];

function send(element: Element, kind: 'pointer' | 'mouse', name: string, more: PointerEventInit = {}): boolean {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  const spreads = !/enter|leave/.test(name);
  const init = {
    ...{ bubbles: spreads, cancelable: spreads, composed: spreads, view: window },
    ...{ clientX: x + width / 2, clientY: y + height / 2 },
    // A page can capture only the real mouse, whose id is 0 in Firefox.
    ...{ pointerId: 'mozInnerScreenX' in window ? 0 : 1, pointerType: 'mouse', isPrimary: true },
    ...more,
  };
  const type = name === 'click' ? name : kind + name;
  return dispatch(element, kind === 'mouse' ? new MouseEvent(type, init) : new PointerEvent(type, init));
}

/** Moves the pointer onto an element, or with none, off the page. */
export function hover(element?: Element): void {
  const [left, path] = [hovered, element ? lineage(element) : []];
  const [from] = left;
  hovered = path;
  for (const kind of from === element ? [] : (['pointer', 'mouse'] as const)) {
    if (from) send(from, kind, 'out', { relatedTarget: element });
    for (const near of left.filter((each) => !path.includes(each)))
      send(near, kind, 'leave', { relatedTarget: element });
    if (element) send(element, kind, 'over', { relatedTarget: from });
    for (const near of path.filter((each) => !left.includes(each)).reverse())
      send(near, kind, 'enter', { relatedTarget: from });
  }
  if (element) for (const kind of ['pointer', 'mouse'] as const) send(element, kind, 'move');
}

export const pointerDown = (element: Element): boolean =>
  send(element, 'pointer', 'down', { buttons: 1, pressure: 0.5 });

export const pointerUp = (element: Element): boolean => send(element, 'pointer', 'up');

function pressButton(element: Element, onDown?: () => void): void {
  // A page that cancels `pointerdown` gets no mouse events, and keeps the focus where it is.
  const sendsMouse = pointerDown(element);
  if (sendsMouse && send(element, 'mouse', 'down', { buttons: 1, detail: 1 })) onDown?.();
  pointerUp(element);
  if (sendsMouse) send(element, 'mouse', 'up', { detail: 1 });
  if (!matches(element, ':disabled')) send(element, 'pointer', 'click', { detail: 1 });
}

/** A click on a link or a button, with no hover: a page that prefetches on hover would ask for the destination twice. */
export function click(element: Element): void {
  send(element, 'pointer', 'move');
  pressButton(element);
}

/** A click on a control, which may open on hover or on focus. */
export function pointAndClick(element: Element): void {
  hover(element);
  pressButton(element, () => {
    const target = closest(element, FOCUSABLE);
    if (target) focus(target);
  });
}
