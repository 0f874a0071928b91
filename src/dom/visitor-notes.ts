// Until the first call, all that is kept of the visitor's doings. Without it, a draft could not be told from a value
// that a script put there.
import { matches } from './node.js';
import { notePrompt, requestLog } from './request-log.js';

export interface VisitorNotes {
  /** The fields that were typed in, and the forms that were submitted or reset, each by its last event, oldest first. */
  typed: Map<Element, Event | undefined>;
  /** The last click, or press of Enter. */
  pressed?: [WeakRef<Element>, Event['timeStamp']];
  /** For a field that was typed in, the last press while it was on the page. It may be what took the field away. */
  lastSeen: WeakMap<Element, Event>;
  ending: AbortController;
}

/** Fields that have left the page are kept up to this number, because an earlier step of a form may have held them. */
export const MOST_GONE = 50;

/** A script that fills a field may announce it too, but the visitor is then somewhere else. */
export const isVisitors = (input: Event, field: Element): boolean => input.isTrusted || matches(field, ':focus');

export const isPress = (event: Partial<KeyboardEvent>): unknown =>
  event.isTrusted && (event.type === 'click' || event.key === 'Enter');

export function takeNotes(): VisitorNotes {
  const notes: VisitorNotes = { typed: new Map(), lastSeen: new WeakMap(), ending: new AbortController() };
  const { typed, lastSeen, ending } = notes;
  requestLog();
  // The visitor may be typing already.
  const active = document.activeElement as HTMLInputElement | null;
  if (
    navigator.userActivation?.hasBeenActive &&
    active &&
    matches(active, ':read-write') &&
    active.value !== active.defaultValue
  )
    typed.set(active, undefined);
  const note = (event: Event): void => {
    const [target] = event.composedPath();
    if (!(target instanceof Element)) return;
    if (event.isTrusted) notePrompt();
    if (isPress(event)) {
      notes.pressed = [new WeakRef(target), event.timeStamp];
      for (const field of typed.keys()) if (field.isConnected) lastSeen.set(field, event);
    }
    if (!(event.type === 'input' ? isVisitors(event, target) : /submit|reset/.test(event.type))) return;
    for (const noted of typed.keys())
      if (noted === target || (!noted.isConnected && typed.size > MOST_GONE)) typed.delete(noted);
    typed.set(target, event);
  };
  for (const type of ['input', 'submit', 'reset', 'click', 'keydown'])
    addEventListener(type, note, { capture: true, signal: ending.signal });
  return notes;
}
