// A keyboard, and the focus that it types into.
import { dispatch, fromDocument, matches, tagOf } from '../dom/node.js';

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const KEY_CODES: Record<string, number> = {
  ...{ Backspace: 8, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Delete: 46 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
};

const canFocus = (element: Element | undefined): element is HTMLElement | SVGElement =>
  element instanceof HTMLElement || element instanceof SVGElement;

export function focus(element: Element): void {
  if (canFocus(element)) element.focus({ preventScroll: true });
}

export function blur(element: Element | undefined): void {
  if (canFocus(element)) element.blur();
}

export function focused(root: Document | ShadowRoot = document): Element | undefined {
  const active = root instanceof ShadowRoot ? root.activeElement : fromDocument(root, 'activeElement');
  return active?.shadowRoot ? (focused(active.shadowRoot) ?? active) : (active ?? undefined);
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

/** Presses a key, by its `KeyboardEvent.key`. Returns whether the page let it have its usual effect. */
export function press(element: Element, name: string): boolean {
  const isAllowed = holdKey(element, name) && (name !== 'Enter' || key(element, 'keypress', name));
  releaseKey(element, name);
  return isAllowed;
}

/** Tells the page that a native control has changed. */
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

/** Replaces a native box's text. A page that cancels `beforeinput` refuses the text, or writes it in itself. */
export function type(box: Element, text: string): void {
  const last = [...text].at(-1) ?? 'Delete';
  const edit = { ...BUBBLING, inputType: text ? 'insertText' : 'deleteContentForward', data: text || null };
  holdKey(box, last);
  if (matches(box, ':focus')) (box as HTMLInputElement).select();
  if (dispatch(box, new InputEvent('beforeinput', edit)))
    setValue(box, text, new InputEvent('input', { ...edit, cancelable: false }));
  releaseKey(box, last);
}

/** The same for an element that is `contenteditable`. */
export function write(editable: Element, text: string): void {
  // Without the focus, the text would land in whatever else has it.
  if (!matches(editable, ':focus')) return;
  getSelection()?.selectAllChildren(editable);
  // Only this command makes the events that rich-text editors follow.
  fromDocument(document, 'execCommand').call(document, text ? 'insertText' : 'delete', false, text);
  press(editable, 'End');
}
