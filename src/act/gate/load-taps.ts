// Listens for the ways in which a page submits a form or loads another page, so that a checkpoint sees each first.
import { addressOf } from '../../detect/links.js';
import type { Page } from '../../detect/page.js';
import { currentAddress, parseAddress, withoutFragment } from '../../dom/address.js';
import { listen } from '../../dom/node.js';
import { methodOf } from '../../tree/forms.js';
import { linkIn, loadOfForm, navigationApi, type Load } from './loads.js';
import { patchUntil } from './patch.js';

export interface Submission {
  form: HTMLFormElement;
  submitter: HTMLElement | null;
  /** `announced` is before the page's own listeners, which may still send it by script instead. */
  moment: 'announced' | 'handled' | 'scripted';
}

export interface Navigating {
  load: Load;
  /** Whether the browser says that a person started it. */
  isByHand?: boolean;
  isDownload?: boolean;
  /** Whether a router will draw it in place. */
  isRouted?: boolean;
}

/** Each says whether the thing may go on. */
export interface LoadCheckpoint {
  admitSubmission(submission: Submission): boolean;
  admitLoad(departure: Navigating): boolean;
}

const routed = new WeakSet<Event>();

const navigatingOf = (form: HTMLFormElement, submitter: HTMLElement | null): Navigating => ({
  load: loadOfForm(form, submitter, methodOf(form, submitter) !== 'get'),
});

function onSubmit(event: SubmitEvent, signal: AbortSignal, checkpoint: LoadCheckpoint): void {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  const judge = (moment: Submission['moment']): void => {
    if (checkpoint.admitSubmission({ form, submitter, moment })) return;
    event.preventDefault();
    // Some libraries send a request even for a cancelled event, so they must not see it.
    event.stopImmediatePropagation();
  };
  judge('announced');
  // A listener may change the form and then end the event's way, so it is judged again after those at each stop.
  const judgeAgain = (heard: Event): void => {
    if (heard !== event || event.defaultPrevented) return;
    if (heard.cancelBubble || heard.currentTarget === heard.composedPath().at(-1)) judge('handled');
    else return;
    if (!navigationApi() && !event.defaultPrevented && !checkpoint.admitLoad(navigatingOf(form, submitter)))
      event.preventDefault();
  };
  for (const stop of event.composedPath()) listen(stop, 'submit', judgeAgain, { once: true, signal });
}

function onNavigate(event: NavigateEvent, checkpoint: LoadCheckpoint): void {
  const url = parseAddress(event.destination.url);
  if (!url || event.destination.sameDocument || !event.cancelable || event.navigationType === 'traverse') return;
  const isAdmitted = checkpoint.admitLoad({
    load: { url, replaces: event.navigationType !== 'push', body: event.formData ?? undefined },
    isByHand: event.userInitiated,
    isDownload: event.downloadRequest !== null,
    isRouted: routed.has(event),
  });
  if (!isAdmitted) event.preventDefault();
}

function onClick(event: Event, { tree }: Page, checkpoint: LoadCheckpoint): void {
  const link = linkIn(event);
  const url = link && addressOf(tree, link);
  const staysHere = url?.hash && withoutFragment(url) === withoutFragment(currentAddress());
  if (!url || staysHere || event.defaultPrevented) return;
  if (!checkpoint.admitLoad({ load: { url, replaces: false }, isByHand: event.isTrusted })) event.preventDefault();
}

export function listenForLoads(signal: AbortSignal, page: Page, checkpoint: LoadCheckpoint): void {
  // A `submit` event does not leave its shadow root.
  for (const root of [window, ...page.inventory.roots.slice(1)])
    listen<SubmitEvent>(root, 'submit', (event) => onSubmit(event, signal, checkpoint), { capture: true, signal });
  const api = navigationApi();
  if (api) listen<NavigateEvent>(api, 'navigate', (event) => onNavigate(event, checkpoint), { signal });
  else listen(window, 'click', (event) => onClick(event, page, checkpoint), { signal });
}

/** `form.submit()` makes no event, and nothing tells that a router has taken a load over. */
export function tapLoads(signal: AbortSignal, checkpoint: LoadCheckpoint): void {
  const admits = (form: HTMLFormElement): boolean =>
    checkpoint.admitSubmission({ form, submitter: null, moment: 'scripted' }) &&
    (navigationApi() !== undefined || checkpoint.admitLoad(navigatingOf(form, null)));
  patchUntil(
    signal,
    HTMLFormElement.prototype,
    'submit',
    (submit) =>
      function (this: HTMLFormElement) {
        if (signal.aborted || admits(this)) submit.call(this);
      },
  );
  patchUntil(
    signal,
    globalThis.NavigateEvent?.prototype,
    'intercept',
    (intercept) =>
      function (this: NavigateEvent, options) {
        intercept.call(this, options);
        routed.add(this);
      },
  );
}
