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

/** Whether a field's text differs from its markup. The types left out have a value that their markup need not state. */
export function holdsNewText(field: HTMLInputElement): boolean {
  return !/^(checkbox|radio|range|color)$/.test(field.type) && field.value !== field.defaultValue;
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
    for (const field of queryAll<HTMLInputElement>(document, 'input,textarea'))
      if (holdsNewText(field)) edited.add(field);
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
