import { failed, type Answer } from '../model/answer.js';
import { lazily } from '../webmcp/chunks.js';

type Actions = typeof import('./run-call.js');

export const loadActions = lazily(() => import('./run-call.js'));

/** It may be slow, or gone since the site was updated. */
const unloaded = (): Answer =>
  failed(
    'http_error',
    'The code that runs the tools did not load, so nothing was done. Try once more, then reload the page.',
  ).answer;

/** The code that runs the tools, or else the answer to give. */
export function actionsFor(signal: AbortSignal): Promise<Actions | Answer> {
  return new Promise((resolve) => {
    const onAbort = (): void => resolve(failed('aborted', 'The call was aborted.').answer);
    signal.addEventListener('abort', onAbort);
    void loadActions()
      .catch(unloaded)
      .then(resolve)
      .then(() => signal.removeEventListener('abort', onAbort));
  });
}
