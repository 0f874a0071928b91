// What is the visitor's own doing. Their pass covers the form or link that they used, and nothing else.
import type { Edits } from '../../dom/edits.js';
import { formOf } from '../../dom/forms.js';
import { matches } from '../../dom/node.js';
import { isElement } from '../../dom/tree.js';

/** How long after a press on a link or a lone button a load may still be its script's. A form's pass has no end. */
const SCRIPT_MS = 10_000;
const GESTURE = /^(click|auxclick|dblclick|input|change|drop|paste|(pointer|mouse)(down|up)|touch(start|end))$/;

/** Whether the running code is a listener for a gesture of the visitor's. A key other than Enter asks for nothing. */
export function isInGesture(): boolean {
  const { event } = window;
  return Boolean(event?.isTrusted && (GESTURE.test(event.type) || (event as KeyboardEvent).key === 'Enter'));
}

function recentPress({ lastPress }: Edits): Element | undefined {
  const press = lastPress();
  return press && performance.now() - press.at < SCRIPT_MS ? press.element : undefined;
}

/** Whether the visitor has just pressed a link, or a button outside any form. */
export function hasJustPressed(edits: Edits): boolean {
  const element = recentPress(edits);
  return element !== undefined && !formOf(element) && !matches(element, 'select,input:not([type=button i])');
}

export function hasFollowed(edits: Edits, url: URL): boolean {
  const element = recentPress(edits);
  return element instanceof HTMLAnchorElement && element.href === url.href;
}

/** Whether a visitor's event takes the page out of the call's hands: they follow a link, or type where we do. */
export function takesOver(event: Event, isInUse: (control: Element) => boolean): boolean {
  const path = (event.composedPath() as Node[]).filter(
    (node): node is Element => node instanceof Node && isElement(node),
  );
  if (event.type === 'input') return path[0] !== undefined && isInUse(path[0]);
  const { ctrlKey, metaKey, shiftKey } = event as MouseEvent;
  const followsHere = 'a[href]:not([href^="#"]:not([href^="#/"]),[href^=javascript i],[target=_blank i],[download])';
  return !ctrlKey && !metaKey && !shiftKey && path.some((element) => matches(element, followsHere));
}
