import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialog, Page } from 'playwright-core';
import { quote } from '../../act/fill/confirm.js';
import type { PageState } from '../../inspect/probe.js';
import type { Answer } from '../../model/answer.js';
import { FILLED_IN } from '../../model/keys.js';
import { LIMITS } from '../../model/limits.js';
import type { Run } from '../../model/run.js';
import { tidy } from '../../model/text.js';
import { causeOf } from '../cause.js';
import { arriving, ask, closePage, followUp, goTo, look, within } from '../probe.js';
import type { Target } from '../target.js';
import type { AskPerson, Caller } from './caller.js';
import { Catalogue, type Capability } from './catalogue.js';
import { Refused, type Reply } from './errors.js';

const CALL_MS = 90_000;
const ABORT_MS = 2000;
/** Long enough for a person to answer. */
export const QUESTION_MS = 600_000;

const cancelled = (): Refused => new Refused('aborted', 'The call was cancelled.');

function fromOtherTool(output: unknown): Reply & { data?: unknown; shortened?: true } {
  if (output === FILLED_IN)
    return {
      status: 'prepared',
      message: 'The form is filled in and has not been submitted. The person can check it and submit it.',
    };
  const text = JSON.stringify(output) ?? 'null';
  const isError = (output as { isError?: unknown } | null)?.isError === true;
  const data =
    text.length > LIMITS.maxAnswerChars
      ? { data: text.slice(0, LIMITS.maxAnswerChars), shortened: true as const }
      : { data: output };
  return { status: isError ? 'failed' : 'succeeded', ...(isError && { isError }), ...data };
}

/** One site's page. It is opened at first use, and again after a crash. */
export class Tab {
  readonly catalogue = new Catalogue();
  readonly runs = new Map<string, Run>();
  /** Set by `close`, until the next `open`. */
  isClosed = false;
  needsSignIn = false;
  #page: Page | undefined;
  #hasCrashed = false;
  #lastUrl: string;
  /** The address that last answered 401. */
  #deniedUrl: string | undefined;
  #askPerson: AskPerson;
  #onClose: (() => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The browser's name for the page, and the origin outside the named sites to which it last tried to go. */
  #targetId: string | undefined;
  #blocked: string | undefined;

  constructor(
    readonly target: Target,
    private readonly newPage: () => Promise<Page>,
    private readonly origins: () => string[],
  ) {
    this.#lastUrl = target.url.href;
  }

  get site(): string {
    return this.target.url.origin;
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Runs this tab's calls one at a time. One whose page tried to leave the named sites is refused. */
  inTurn<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const run = async (): Promise<Result> => {
      if (signal?.aborted) throw cancelled();
      this.#blocked = undefined;
      return work();
    };
    this.#waiting++;
    const result = this.#queue.then(run).finally(() => this.#waiting--);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Throws if the page has tried to leave the named sites during `work`. */
  async fenced<Result>(work: Promise<Result>, mayHaveWritten = false): Promise<Result> {
    await work.catch(() => undefined);
    if (!this.#blocked) return work;
    if (mayHaveWritten)
      throw new Refused(
        'outcome_unknown',
        `It may have been sent. The site then led to ${this.#blocked}, which was not named at launch. Do not repeat it without checking.`,
      );
    throw new Refused(
      'origin_not_allowed',
      `The page led to ${this.#blocked}, which was not named at launch, so the tab stayed.`,
      this.origins(),
    );
  }

  /** The fence has stopped a request of some page, which may be this one. */
  async onBlocked(targetId: string, origin: string, isLoad: boolean): Promise<void> {
    if (targetId !== this.#targetId) return;
    this.#blocked = origin;
    // The page is not told that its load has ended, unless it stops the load itself.
    if (isLoad) await this.#page?.evaluate(() => document.readyState === 'complete' && stop());
  }

  open(url: string): Promise<PageState> {
    return this.#guarded(async () => {
      const page = this.#page ?? (await this.#start());
      this.isClosed = this.#hasCrashed = false;
      const status = (await goTo(page, url))?.status() ?? 200;
      this.needsSignIn = status === 401;
      this.#deniedUrl = this.needsSignIn ? page.url() : undefined;
      if (status >= 400)
        throw new Refused(this.needsSignIn ? 'auth_required' : 'http_error', `The server answered ${status}.`);
      return this.#look(page);
    });
  }

  async state(): Promise<PageState> {
    if (this.isClosed) throw new Refused('site_closed', `${this.site} is closed. Call open_page first.`);
    const page = this.#page;
    if (this.#hasCrashed) throw this.#crash();
    return page ? this.#guarded(() => this.#look(page)) : this.open(this.#lastUrl);
  }

  /** Runs a capability to its outcome, asking the person first where it may write. */
  async run(
    { name, category, description, asks }: Capability,
    input: unknown,
    { askPerson, signal }: Caller,
  ): Promise<Reply> {
    const declined = (why: string): Reply => ({ status: 'declined', message: `${why} Nothing was done.` });
    if (asks !== 'nobody' && !askPerson)
      return declined("This needs the person's consent, and the client cannot ask for it.");
    const question = `An agent asks to run ${tidy(name)} on ${this.site}\nThe site says: ${quote(description.slice(0, 300))}\nInput: ${quote(input)}`;
    // A client may never come back with the answer, and closing the page must then free it.
    const whenClosed = new Promise<false>((resolve) => (this.#onClose = () => resolve(false)));
    if (asks === 'server' && !(await Promise.race([askPerson?.(question), whenClosed])))
      return declined('The person did not allow it.');

    if (signal?.aborted) throw cancelled();
    const page = this.#page;
    if (!page || this.#hasCrashed) throw this.#crash();
    const call = (tool: string, given: unknown = {}): Promise<Answer> =>
      arriving(page, () => ask(page, 'call', tool, given));
    // A form that the browser offers by itself answers with a page load, which ends the call.
    const callOther = (): Promise<Reply> =>
      ask(page, 'callOther', name, input).then(fromOtherTool, (error: unknown) => {
        if (page.isClosed() || this.#hasCrashed) throw error;
        throw new Refused(
          'outcome_unknown',
          `The tool gave no answer: ${causeOf(error)}. Read the page before calling it again.`,
        );
      });
    const done = new AbortController();
    // Another script's tool may ignore the abort, and must not keep the tab for that.
    const givenUp = once(signal ?? done.signal, 'abort', { signal: done.signal }).then(async () => {
      await within(ABORT_MS, ask(page, 'abort')).catch(() => undefined);
      await sleep(ABORT_MS / 4);
      throw cancelled();
    });
    this.#askPerson = askPerson;
    try {
      const work =
        category === 'page'
          ? callOther()
          : call(name, input).then((answer) => (signal?.aborted ? answer : followUp(answer, call)));
      return await this.#guarded(() =>
        within(asks === 'page' ? QUESTION_MS + CALL_MS : CALL_MS, Promise.race([work, givenUp])),
      );
    } finally {
      this.#askPerson = undefined;
      done.abort();
    }
  }

  async close(): Promise<void> {
    const page = this.#page;
    this.#page = undefined;
    this.isClosed = true;
    this.#onClose?.();
    if (page) await closePage(page);
  }

  async #start(): Promise<Page> {
    const page = (this.#page = await this.newPage());
    const session = await page.context().newCDPSession(page);
    this.#targetId = (await session.send('Target.getTargetInfo')).targetInfo.targetId;
    await session.detach();
    const lost = (): void => void (this.#hasCrashed ||= this.#page === page);
    page.on('crash', lost).on('close', lost);
    page.on('dialog', (dialog) => void this.#answer(dialog).catch(() => undefined));
    return page;
  }

  async #answer(dialog: Dialog): Promise<void> {
    // The client has asked to leave, and our own tools do not leave a page that holds the person's text.
    const isAllowed =
      dialog.type() === 'beforeunload'
        ? this.isBusy
        : dialog.type() === 'confirm' && (await this.#askPerson?.(dialog.message()));
    await (isAllowed ? dialog.accept() : dialog.dismiss());
  }

  async #look(page: Page): Promise<PageState> {
    const state = await look(page, 'state');
    for (const run of state.runs) this.runs.set(run.id, run);
    for (const id of [...this.runs.keys()].slice(0, -LIMITS.runs)) this.runs.delete(id);
    this.#lastUrl = page.url();
    this.needsSignIn = state.asksToSignIn || page.url() === this.#deniedUrl;
    return state;
  }

  async #guarded<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Refused) throw error;
      if (this.#hasCrashed || /crash|closed|No answer in/i.test(String(error))) throw this.#crash();
      throw new Refused('http_error', `The page did not load: ${causeOf(error)}.`);
    }
  }

  /** Lets go of the page, so that the next call opens a new one. */
  #crash(): Refused {
    if (this.#page) void closePage(this.#page);
    this.#page = undefined;
    this.#hasCrashed = false;
    return new Refused(
      'page_crashed',
      'The page or the browser crashed or stopped answering. The next call opens it again. If a write was under way, check its outcome first.',
    );
  }
}
