// What waiting for an agent takes in any browser.
import { takeNotes } from '../dom/visitor-notes.js';
import { RUNTIME_KEY } from '../model/keys.js';
import { WAITING, type Handover, type Waiting } from '../runtime/waiting.js';
import type { Lent, Started } from './lent.js';

const AGENT_KEY = 'wcc-capabilities:agent';
const PATIENCE_MS = 6000;

/** Whether an agent has come in this tab. With `isHere`, notes that one has. */
export function hadAgent(isHere?: true): unknown {
  try {
    return isHere ? sessionStorage.setItem(AGENT_KEY, '1') : sessionStorage.getItem(AGENT_KEY);
  } catch {
    // Without storage, each page waits for its own first call.
    return false;
  }
}

/** An engine that hangs is used if it comes after all. */
export const startInTime = ({ start }: Lent, lateness?: Error): Promise<Started> =>
  new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, lateness);
    start().then(resolve, reject);
  });

/** Begins the wait, unless there is a reason to start at once. Whichever copy starts the runtime ends it. */
export function beginWait(wake: () => Promise<unknown>): Handover | undefined {
  if (Symbol.for(RUNTIME_KEY) in document || WAITING in document) return void wake();
  const handover: Handover = { notes: takeNotes() };
  const waiting: Waiting = {
    wake,
    handOver() {
      Reflect.deleteProperty(document, WAITING);
      void wake();
      return handover;
    },
  };
  Object.defineProperty(document, WAITING, { value: waiting, configurable: true });
  return hadAgent() ? void wake() : handover;
}
