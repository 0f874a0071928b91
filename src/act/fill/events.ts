import { dispatch, fromDocument, matches, tagOf } from '../../dom/node.js';

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Enter: 13,
  PageUp: 33,
  PageDown: 34,
  Delete: 46,
  Escape: 27,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};

export function focus(element: Element): void {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

export function blur(element: Element | undefined): void {
  if (element instanceof HTMLElement) element.blur();
}

function mouseAt(element: Element): PointerEventInit {
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  const place = { clientX: x + width / 2, clientY: y + height / 2 };
  return { ...BUBBLING, ...place, view: window, pointerType: 'mouse', isPrimary: true };
}

export function hover(element: Element): void {
  dispatch(element, new PointerEvent('pointermove', mouseAt(element)));
  dispatch(element, new MouseEvent('mousemove', mouseAt(element)));
}

export function point(element: Element, type: 'pointerdown' | 'pointerup'): void {
  dispatch(element, new PointerEvent(type, { ...mouseAt(element), pointerId: 1 }));
}

/** Widgets listen at different moments of a click, so it is played whole. */
export function click(element: Element): void {
  const mouse = mouseAt(element);
  // A list that opens under the pointer ignores a release until the pointer has moved.
  dispatch(element, new PointerEvent('pointermove', mouse));
  dispatch(element, new PointerEvent('pointerdown', mouse));
  dispatch(element, new MouseEvent('mousedown', mouse));
  dispatch(element, new PointerEvent('pointerup', mouse));
  dispatch(element, new MouseEvent('mouseup', mouse));
  // With no count of clicks, a page takes it for a key, and may undo what the button's going down has done.
  if (!matches(element, ':disabled')) dispatch(element, new PointerEvent('click', { ...mouse, detail: 1 }));
}

function key(element: Element, type: string, name: string): boolean {
  const keyCode = KEY_CODES[name] ?? name.toUpperCase().charCodeAt(0);
  const codes = { keyCode, which: keyCode, charCode: type === 'keypress' ? keyCode : 0 };
  return dispatch(
    element,
    new KeyboardEvent(type, { ...BUBBLING, key: name, code: name in KEY_CODES ? name : '', ...codes }),
  );
}

export const holdKey = (element: Element, name: string): boolean => key(element, 'keydown', name);
export const releaseKey = (element: Element, name: string): boolean => key(element, 'keyup', name);

/** Returns whether the page let the key have its usual effect. */
export function press(element: Element, name: string): boolean {
  const isAllowed = key(element, 'keydown', name) && (name !== 'Enter' || key(element, 'keypress', name));
  key(element, 'keyup', name);
  return isAllowed;
}

export function announceChange(
  element: Element,
  input: Event = new Event('input', { bubbles: true, composed: true }),
): void {
  dispatch(element, input);
  dispatch(element, new Event('change', { bubbles: true }));
}

export function setValue(control: Element, text: string, input?: Event): void {
  const { prototype } =
    { textarea: HTMLTextAreaElement, select: HTMLSelectElement }[tagOf(control)] ?? HTMLInputElement;
  // React ignores a value that is set through the element's own property.
  Reflect.set(prototype, 'value', text, control);
  announceChange(control, input);
}

export function type(element: Element, text: string): void {
  const last = [...text].at(-1) ?? 'Delete';
  key(element, 'keydown', last);
  setValue(
    element,
    text,
    new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: text }),
  );
  key(element, 'keyup', last);
}

export function write(editable: Element, text: string): void {
  // Without the focus, the text would land in whatever else has it.
  if (!editable.matches(':focus')) return;
  getSelection()?.selectAllChildren(editable);
  // Only this command makes the events that rich-text editors follow.
  fromDocument(document, 'execCommand').call(document, text ? 'insertText' : 'delete', false, text);
  press(editable, 'End');
}
