import { failed, type Answer } from '../model/answer.js';
import { lazily, Overdue } from '../webmcp/chunks.js';

type Actions = typeof import('./run-call.js');

export const loadActions = lazily(() => import('./run-call.js'));

function unloaded(error: unknown): Answer {
  const advice =
    error instanceof Overdue
      ? 'is taking too long to load, so nothing was done. Try again, or reload the page.'
      : 'did not load, so nothing was done. The site may have been updated: reload the page.';
  return failed('http_error', `The code that runs the tools ${advice}`).answer;
}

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
