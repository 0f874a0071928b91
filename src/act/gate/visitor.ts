// What is the visitor's own doing. Their pass covers the form or link that they used, and nothing else.
import { listen, matches, rawText } from '../../dom/node.js';
import { fold } from '../../lexicon/match.js';
import { PRESSABLE, type Edits } from '../../safety/edits.js';
import { formOf } from '../../tree/forms.js';
import { closest, isElement } from '../../tree/structure.js';
import type { Cause } from './cause.js';
import { fieldsOf, type Outgoing } from './outgoing.js';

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

const GESTURES = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'click',
  'dblclick',
  'keydown',
  'keyup',
  'input',
  'change',
  'paste',
  'drop',
  'dragend',
  'blur',
  'focusout',
];
const ROLES = ['tab', 'option', 'row', 'gridcell', 'checkbox', 'radio', 'switch', 'slider', 'treeitem'];
const ACTIVE = `${PRESSABLE},label,summary,canvas,[role^=menuitem],${ROLES.map((role) => `[role=${role}]`).join()},[tabindex="0"],[draggable=true]`;
/** A query or an e-mail address comes back in many requests that save nothing of the visitor's. */
const NO_DRAFT = 'search,[role=search],[type=search i],[name=q],[type=email i],[type=password i]';
/** A shorter text could be in any request by chance, so it must be a whole field. */
const TELLING_CHARS = 12;

const elementsIn = (event: Event): Element[] => event.composedPath().filter((target) => target instanceof Element);

/** A click on blank space, or a key that only modifies others, asks for nothing. */
function asksForSomething(event: Event): boolean {
  const path = elementsIn(event);
  if (event instanceof KeyboardEvent) return !/^(Shift|Control|Alt|Meta)$/.test(event.key);
  if (!(event instanceof MouseEvent)) return true;
  return (
    path.some((near) => matches(near, ACTIVE)) ||
    (path[0] !== undefined && getComputedStyle(path[0]).cursor === 'pointer')
  );
}

function isTyping(event: Event): boolean {
  const { key, ctrlKey, metaKey } = event as Partial<KeyboardEvent>;
  const [target] = elementsIn(event);
  return (
    !(event instanceof MouseEvent) &&
    key !== 'Enter' &&
    !ctrlKey &&
    !metaKey &&
    target !== undefined &&
    matches(target, ':read-write')
  );
}

/** Tells `cause` of the visitor's gestures, until the signal aborts. */
export function followGestures(cause: Cause, edits: Edits, signal: AbortSignal): void {
  const onGesture = (event: Event): void => {
    const [target] = elementsIn(event);
    const endsTheirEdit =
      /blur|focusout|change/.test(event.type) && target !== undefined && edits.has(target) && isTyping(event);
    // Our own click on a checkbox makes a trusted `input` too.
    const isTheirs = endsTheirEdit || (!/blur|focusout/.test(event.type) && !cause.current && asksForSomething(event));
    if (event.isTrusted && isTheirs) cause.noteGesture(event, !isTyping(event));
  };
  for (const type of GESTURES) listen(window, type, onGesture, { capture: true, passive: true, signal });
}

export const textIn = (field: Element): string =>
  matches(field, 'input,textarea') ? (field as HTMLInputElement).value : rawText(field);

/** Whether a request holds text that the visitor has typed. */
export function carriesDraft(request: Outgoing, edits: Edits): boolean {
  const fields = edits.all().filter((field) => matches(field, ':read-write') && !closest(field, NO_DRAFT));
  const drafts = fields.map((field) => fold(textIn(field).slice(0, 200))).filter((text) => text.length > 1);
  const sent = drafts.length > 0 ? fieldsOf(request).map(([, text]) => fold(text.replace(/<[^>]*>/g, ' '))) : [];
  // They may have typed on since the page took its copy.
  return drafts.some((draft) =>
    sent.some(
      (text) => text === draft || (draft.length >= TELLING_CHARS && text.includes(draft.slice(0, TELLING_CHARS))),
    ),
  );
}
