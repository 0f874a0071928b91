import { judgeAddress } from '../classify/addresses.js';
import { currentAddress, isWeb, parseAddress, withoutFragment } from '../dom/address.js';
import { methodOf } from '../dom/forms.js';
import { hasAttribute, listen, query } from '../dom/node.js';
import type { RefusalCode } from '../model/refusals.js';
import { addressOf } from '../scan/links.js';
import type { Page } from '../scan/page.js';
import { actionAddress, keepInTab, loadOfForm, type Load } from './loads.js';
import { patchUntil } from './patch.js';

/** What the call in hand is entitled to submit. */
export interface Permit {
  form?: Element;
  /** Whether an opt-in covers that form, so that it may go by POST or to any address. */
  isOptedIn?: boolean;
  /** Whether it may be submitted only once. */
  isOnce?: boolean;
  typed?: string;
}

const LINGER_MS = 4000;
const VISITOR_MS = 500;
const PERSONAL_FIELDS =
  'input:is([type=password i],[type=email i],[type=tel i],[name*=mail i],[autocomplete*=cc-]),textarea';
/** Signs that a script's `form.submit()` may load another window or a frame. */
const OTHER_TARGETS = 'form[target][method=post i],base[target],iframe[name]';

/** Pages have their own `navigation` and `Navigation`, which replace the browser's. */
export const navigationApi = (): Navigation | undefined =>
  globalThis.navigation instanceof EventTarget && 'currentEntry' in navigation ? navigation : undefined;

/** For the length of a call, holds back page loads and cancels those that nothing permits. */
export class Guard {
  permit: Permit = {};
  readonly held: Load[] = [];
  /** Why something was cancelled, if anything was. */
  blocked: RefusalCode | undefined;
  submissions = 0;

  readonly #page: Page;
  readonly #listening = new AbortController();
  readonly #patching = new AbortController();
  readonly #intercepted = new WeakSet<Event>();
  #isHolding = true;
  #isLingering = false;
  #visitorActedAt = -Infinity;
  #submission: Pick<Load, 'form' | 'submitter'> = {};
  #released: Load | undefined;

  constructor(page: Page, lifetime: AbortSignal) {
    this.#page = page;
    const { signal } = this.#listening;
    lifetime.addEventListener('abort', () => this.lift(), { signal });
    // A `submit` event does not leave its shadow root.
    for (const root of [window, ...page.inventory.roots.slice(1)]) {
      listen<SubmitEvent>(root, 'submit', (event) => this.#onSubmit(event), { capture: true, signal });
      if (!navigationApi()) listen<SubmitEvent>(root, 'submit', (event) => this.#holdSubmit(event), { signal });
    }
    for (const type of ['pointerdown', 'click', 'keydown'])
      listen(window, type, (event) => this.#onInput(event), { capture: true, signal });
    const api = navigationApi();
    if (api) listen<NavigateEvent>(api, 'navigate', (event) => this.#onNavigate(event), { signal });
    else listen(window, 'click', (event) => this.#holdClick(event), { signal });
    this.#patch();
  }

  get isInterrupted(): boolean {
    return this.held.length > 0 || this.blocked !== undefined;
  }

  /** Lets our own replay of a held load through. */
  release(load: Load): void {
    this.#patching.abort();
    this.#isHolding = false;
    this.#released = load;
  }

  /** Ends the call's part. A late script is still stopped from writing for a few seconds. */
  linger(isLeaving: boolean): void {
    this.#isHolding = isLeaving;
    this.#isLingering = true;
    this.permit = { ...this.permit, isOptedIn: this.permit.isOptedIn && this.submissions === 0 };
    // Without the patch, only a load in this tab can be seen, and only through the Navigation API.
    if (navigationApi() && !query(document, OTHER_TARGETS)) this.#patching.abort();
    const timer = setTimeout(() => this.lift(), LINGER_MS);
    this.#listening.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  lift(): void {
    this.#patching.abort();
    this.#listening.abort();
  }

  #patch(): void {
    const admit = (form: HTMLFormElement): boolean => this.#admitScripted(form);
    const intercepted = this.#intercepted;
    patchUntil(
      this.#patching.signal,
      HTMLFormElement.prototype,
      'submit',
      (submit) =>
        function (this: HTMLFormElement) {
          if (admit(this)) submit.call(this);
        },
    );
    patchUntil(
      this.#patching.signal,
      globalThis.NavigateEvent?.prototype,
      'intercept',
      (intercept) =>
        function (this: NavigateEvent, options) {
          intercept.call(this, options);
          intercepted.add(this);
        },
    );
  }

  #onInput(event: Event): void {
    if (!event.isTrusted) return;
    this.#visitorActedAt = performance.now();
    if (this.#isLingering) this.lift();
  }

  get #isVisitors(): boolean {
    return performance.now() - this.#visitorActedAt < VISITOR_MS;
  }

  #objectionTo(url: URL, isStrict: boolean): RefusalCode | undefined {
    if (!isWeb(url)) return 'other_site';
    return judgeAddress(url, {
      here: currentAddress(),
      isSignedIn: () => isStrict && this.#page.isSignedIn(),
      typed: this.permit.typed,
    })?.code;
  }

  #admit(form: HTMLFormElement, submitter: HTMLElement | null): boolean {
    if (this.#isVisitors) return true;
    const isOwn = form === this.permit.form;
    const isForeign = !isOwn && query(form, PERSONAL_FIELDS) !== undefined;
    const url = actionAddress(form, submitter);
    const unsafe = (): RefusalCode | undefined =>
      url.protocol === 'javascript:' ? undefined : this.#objectionTo(url, false);
    const objection =
      isOwn && this.permit.isOptedIn
        ? undefined
        : methodOf(form, submitter) !== 'get'
          ? 'not_get'
          : isForeign
            ? 'no_evidence'
            : unsafe();
    this.blocked ??= objection;
    if (objection) return false;
    this.#submission = { form, submitter };
    // Once the call has answered, nothing would hold the load, and it would take the whole tab.
    if (this.#isHolding) keepInTab(form, submitter);
    return true;
  }

  #onSubmit(event: SubmitEvent): void {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement)) return;
    const cancel = (): void => {
      event.preventDefault();
      // Some libraries send a request even for a cancelled event, so they must not see it.
      event.stopImmediatePropagation();
    };
    const isRepeat = this.permit.isOnce && form === this.permit.form && this.submissions > 0 && !this.#isVisitors;
    if (isRepeat || !this.#admit(form, submitter)) return cancel();
    this.submissions++;
    // A listener may change the form and then end the event's way, so it is judged again after those at each stop.
    const judgeAgain = (heard: Event): void => {
      if (heard === event && !event.defaultPrevented && !this.#admit(form, submitter)) cancel();
    };
    for (const stop of event.composedPath())
      listen(stop, 'submit', judgeAgain, { once: true, signal: this.#listening.signal });
  }

  #admitScripted(form: HTMLFormElement): boolean {
    if (!this.#admit(form, null)) return false;
    if (navigationApi() || !this.#isHolding || this.#isVisitors) return true;
    this.held.push(loadOfForm(form, null, methodOf(form) !== 'get'));
    return false;
  }

  #hold(event: Event, load: Load): void {
    const isOptedIn = this.permit.isOptedIn && (this.#submission.form === this.permit.form || !load.body);
    const objection =
      isOptedIn && isWeb(load.url) ? undefined : load.body ? 'not_get' : this.#objectionTo(load.url, !load.form);
    this.blocked ??= objection;
    if (!objection && (!this.#isHolding || this.#intercepted.has(event))) return;
    event.preventDefault();
    if (!objection) this.held.push(load);
  }

  #onNavigate(event: NavigateEvent): void {
    const url = parseAddress(event.destination.url);
    const isReleased = url?.pathname === this.#released?.url.pathname && !event.formData === !this.#released?.body;
    if (isReleased) this.#released = undefined;
    if (
      !url ||
      isReleased ||
      this.#isVisitors ||
      event.destination.sameDocument ||
      !event.cancelable ||
      event.navigationType === 'traverse'
    )
      return;
    if (event.downloadRequest !== null) {
      this.blocked ??= 'download';
      return event.preventDefault();
    }
    this.#hold(event, {
      url,
      replaces: event.navigationType !== 'push',
      body: event.formData ?? undefined,
      ...this.#submission,
    });
  }

  #holdSubmit(event: SubmitEvent): void {
    const form = event.target as HTMLFormElement;
    if (!event.defaultPrevented && !this.#isVisitors)
      this.#hold(event, loadOfForm(form, event.submitter, methodOf(form, event.submitter) !== 'get'));
  }

  #holdClick(event: Event): void {
    const link = event
      .composedPath()
      .find((target) => target instanceof HTMLAnchorElement && hasAttribute(target, 'href')) as Element | undefined;
    const url = link && addressOf(this.#page.view, link);
    const staysHere = url?.hash && withoutFragment(url) === withoutFragment(currentAddress());
    if (url && !staysHere && !event.defaultPrevented && !event.isTrusted) this.#hold(event, { url, replaces: false });
  }
}
