import { lazily } from '../dom/chunks.js';
import { failed, unloaded, type Answer } from '../model/answer.js';

type Actions = typeof import('./run-call.js');

export const loadActions = lazily(() => import('./run-call.js'));

/** The code that runs the tools, or else the answer to give. */
export function actionsFor(signal: AbortSignal): Promise<Actions | Answer> {
  return new Promise((resolve) => {
    const onAbort = (): void => resolve(failed('aborted', 'The call was aborted.').answer);
    signal.addEventListener('abort', onAbort);
    void loadActions()
      .catch(() => unloaded().answer)
      .then(resolve)
      .then(() => signal.removeEventListener('abort', onAbort));
  });
}
