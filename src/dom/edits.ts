import { formOf } from './forms.js';
import { isConnected, listen, queryAll, tagOf } from './node.js';

/** What the visitor has changed and not yet sent. */
export interface Edits {
  /** The changed controls that are still on the page. */
  all(): Element[];
  has(element: Element): boolean;
  /** Runs `work`, whose events are ours and not the visitor's. */
  asAgent<Result>(work: () => Result): Result;
}

/** Frameworks keep a control's markup in step with its value, so only events tell what was typed. */
export function trackEdits(signal: AbortSignal): Edits {
  const edited = new Set<Element>();
  let ours = false;
  const forget = (isGone: (element: Element) => boolean): void =>
    edited.forEach((element) => isGone(element) && edited.delete(element));
  const note = (event: Event): void => {
    const [target] = event.composedPath();
    forget((element) => !isConnected(element));
    const isInspectors = event.target instanceof Element && tagOf(event.target) === 'wcc-inspector';
    if (target instanceof Element && !isInspectors) edited[ours ? 'delete' : 'add'](target);
  };
  const clear = (event: Event): void => forget((element) => formOf(element) === event.target);

  // The visitor may have started typing before this script ran.
  if (navigator.userActivation?.hasBeenActive) {
    for (const control of queryAll<HTMLInputElement>(
      document,
      'input:not([type=checkbox],[type=range],[type=color]),textarea',
    )) {
      const isChanged =
        control.type === 'radio' ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
      if (isChanged) edited.add(control);
    }
  }
  const options = { capture: true, passive: true, signal };
  listen(window, 'input', note, options);
  for (const type of ['submit', 'reset']) listen(window, type, (event) => ours || clear(event), options);
  signal.addEventListener('abort', () => edited.clear(), { once: true });

  return {
    all: () => [...edited].filter(isConnected),
    has: (element) => edited.has(element),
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
