import { isConnected, listen, matches, queryAll } from '../dom/node.js';
import { notePrompt } from '../dom/request-log.js';
import { isPress, isVisitors, MOST_GONE, type VisitorNotes } from '../dom/visitor-notes.js';
import { formOf } from '../tree/forms.js';
import { TOOLING } from '../tree/page-tree.js';
import { closest, lineage } from '../tree/structure.js';

/** A link or button that the visitor has used, or a field in which they have pressed Enter. */
export interface Press {
  element: Element;
  at: number;
}

/** What the visitor has changed and not yet sent, and what they have pressed. */
export interface Edits {
  /** The changed controls that are still on the page. */
  all(): Element[];
  has(element: Element): boolean;
  /** The changed controls that have left the page, each with the visitor's last press before that. */
  gone(): { element: Element; press: Event | undefined }[];
  /** Counts a control as changed by the visitor, in the place of one that the page has drawn again. */
  replace(old: Element, control: Element): void;
  /** When the visitor submitted a changed control's form, if the page's script then took over. It may not have sent it. */
  handedOverAt(element: Element): number | undefined;
  hasUsed(form: Element): boolean;
  lastPress(): Press | undefined;
  /** Runs `work`, whose events are ours and not the visitor's. */
  asAgent<Result>(work: () => Result): Result;
  isAgentActing(): boolean;
}

export const PRESSABLE = 'a,button,input,select,[role=button],[role=link],[role=menuitem],[onclick]';

/** Whether a field's text differs from its markup. The types left out have a value that their markup need not state. */
export function holdsNewText(field: HTMLInputElement): boolean {
  return !/^(checkbox|radio|range|color)$/.test(field.type) && field.value !== field.defaultValue;
}

/** The visitor may have typed before any notes were taken. The browser knows which fields they have been in. */
function typedEarlier(): Element[] {
  const visited = ':is(input,textarea):is(:user-valid,:user-invalid)';
  return navigator.userActivation?.hasBeenActive
    ? queryAll<HTMLInputElement>(document, visited).filter((field) => holdsNewText(field) && !closest(field, TOOLING))
    : [];
}

/** Frameworks keep a control's markup in step with its value, so only events tell what was typed. */
export function trackEdits(signal: AbortSignal, notes: VisitorNotes): Edits {
  /** Each with the `submit` event that has come since, if one has. */
  const edited = new Map<Element, Event | undefined>(typedEarlier().map((field) => [field, undefined]));
  const usedForms = new WeakSet<Element>();
  let press: { element: WeakRef<Element>; at: number } | undefined;
  let ours = false;

  const inForm = (form: unknown): Element[] => [...edited.keys()].filter((element) => formOf(element) === form);
  const pathOf = (event: Event): Element[] => {
    const path = event.composedPath().filter((target) => target instanceof Element);
    return path.some((element) => matches(element, TOOLING)) ? [] : path;
  };
  const onInput = (event: Event): void => {
    const [target] = pathOf(event);
    for (const element of edited.keys())
      if ((!isConnected(element) && edited.size > MOST_GONE) || (ours && element === target)) edited.delete(element);
    if (target && !ours && isVisitors(event, target)) edited.set(target, undefined);
  };
  const notePress = (path: Element[], at: number): void => {
    const element = path.find((near) => matches(near, PRESSABLE));
    if (!element) return;
    press = { element: new WeakRef(element), at };
    usedForms.add(formOf(element) ?? element);
  };
  const onPress = (event: Event): void => {
    if (event.isTrusted) notePrompt();
    if (!isPress(event)) return;
    notePress(pathOf(event), performance.now());
    for (const field of edited.keys()) if (isConnected(field)) notes.lastSeen.set(field, event);
  };
  const noteEnding = (form: unknown, event: Event): void => {
    for (const element of inForm(form))
      if (event.type === 'submit') edited.set(element, event);
      else edited.delete(element);
  };

  notes.ending.abort();
  for (const [element, event] of notes.typed)
    if (event && event.type !== 'input') noteEnding(element, event);
    else if (!closest(element, TOOLING)) edited.set(element, undefined);
  notes.typed.clear();
  const pressed = notes.pressed?.[0].deref();
  if (notes.pressed && pressed && !closest(pressed, TOOLING)) notePress(lineage(pressed), notes.pressed[1]);

  const onEnding = (event: Event): unknown => ours || noteEnding(event.target, event);
  const listeners = { input: onInput, click: onPress, keydown: onPress, submit: onEnding, reset: onEnding };
  for (const [type, listener] of Object.entries(listeners))
    listen(window, type, listener, { capture: true, passive: true, signal });
  signal.addEventListener('abort', () => edited.clear(), { once: true });

  const has = (element: Element): boolean => edited.has(element) && edited.get(element)?.defaultPrevented !== false;
  return {
    all: () => [...edited.keys()].filter((element) => isConnected(element) && has(element)),
    has,
    gone: () =>
      [...edited.keys()]
        .filter((element) => !isConnected(element) && has(element))
        .map((element) => ({ element, press: notes.lastSeen.get(element) })),
    replace(old, control) {
      edited.delete(old);
      edited.set(control, undefined);
    },
    handedOverAt: (element) => edited.get(element)?.timeStamp,
    hasUsed: (form) => usedForms.has(form) || inForm(form).length > 0,
    lastPress() {
      const element = press?.element.deref();
      return press && element && { element, at: press.at };
    },
    isAgentActing: () => ours,
    asAgent(work) {
      ours = true;
      try {
        return work();
      } finally {
        ours = false;
      }
    },
  };
}
