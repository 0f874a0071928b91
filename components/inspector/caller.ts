import { arrivalOf } from '../../src/act/witness/submission.js';
import { pause } from '../../src/dom/pause.js';
import { contractOf } from '../../src/model/contract.js';
import { runningRuntime, type SharedRuntime } from '../../src/runtime/shared.js';
import type { Descriptor } from '../../src/tools/descriptor.js';
import { placeOfFocus } from './focus.js';
import type { ShownCall, Store } from './state.js';

const MOST_CALLS = 50;
const MOST_READS = 5;
const POLL_MS = 100;

const currentPath = (): string => location.pathname + location.search + location.hash;

/** Makes the owner's calls, one at a time, and sees each through to its outcome, also across a page load. */
export class Caller {
  /** The tool that is running. */
  running: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly root: () => ShadowRoot,
    private readonly onSettled: (focus: string | undefined) => void,
  ) {}

  get #last(): ShownCall | undefined {
    return this.store.state.calls.at(-1);
  }

  /** Why the last answer no longer speaks of what is shown, if it does not. */
  get outdatedBy(): string | undefined {
    const call = this.#last;
    if (!call || call.leaving) return undefined;
    if (this.running) return call.endedAt && 'From the call before';
    if (call.endedAt !== currentPath()) return `From another page: ${call.endedAt ?? call.path}`;
    if (call.endedIn !== performance.timeOrigin) return 'From before the page was loaded again';
    return call.isFollowedByHand ? 'From before you used the page' : undefined;
  }

  noteUseByHand(): void {
    if (this.#last && !this.running && !this.#last.isFollowedByHand) this.#amend({ isFollowedByHand: true });
  }

  async call(tool: Descriptor, input: Record<string, unknown>): Promise<void> {
    const runtime = runningRuntime();
    if (!runtime || this.running) return;
    const [path, name, focus] = [currentPath(), runtime.nameOf(tool.name), placeOfFocus(this.root())];
    const isAfterLoad = this.#last?.endedIn !== performance.timeOrigin;
    await this.#whileBusy(name, focus, async () => {
      const answer = await runtime.execute(tool.name, input);
      const call = {
        path,
        isAfterLoad,
        name,
        input,
        answer,
        contract: contractOf(tool.inputSchema, tool.risk.level),
        runId: runtime.runs.at(-1)?.id,
      };
      this.store.update({ calls: [...this.store.state.calls, call].slice(-MOST_CALLS) });
      await this.#finish(runtime, focus);
    });
  }

  /** Goes on with a call that has brought the tab here. One that the owner has gone back from stays as it was. */
  async arrive(): Promise<void> {
    const runtime = runningRuntime();
    const call = this.#last;
    if (!runtime || !call?.leaving) return;
    const { from, focus } = call.leaving;
    this.#amend({ leaving: undefined });
    const wentBack = /^\s*back\s*$/i.test(String(call.input.to));
    if (from === performance.timeOrigin || !(arrivalOf().isNew || wentBack)) return;
    await this.#whileBusy(call.name, focus, () => this.#finish(runtime, focus));
  }

  async #finish(runtime: SharedRuntime, focus: string | undefined): Promise<void> {
    for (let reads = 0; ; reads++) {
      if (runtime.isLeaving && !(await this.#staysAfterAll(runtime, focus))) return;
      const { answer, contract } = this.#last as ShownCall;
      const reader = answer.status === 'pending' && /read_(page|results)/.exec(answer.message ?? '')?.[0];
      if (!reader || reads === MOST_READS)
        return this.#amend({ endedAt: currentPath(), endedIn: performance.timeOrigin });
      const next = await runtime.execute(reader, {});
      // That the next page can be read says nothing about a write.
      if (contract.risk === 'low' || next.submission) this.#amend({ answer: next });
    }
  }

  async #staysAfterAll(runtime: SharedRuntime, focus: string | undefined): Promise<boolean> {
    this.#amend({ leaving: { from: performance.timeOrigin, focus } });
    let hasLeft = false;
    const onLeave = (): boolean => (hasLeft = true);
    addEventListener('pagehide', onLeave);
    while (runtime.isLeaving && !hasLeft) await pause(POLL_MS);
    removeEventListener('pagehide', onLeave);
    if (!hasLeft) this.#amend({ leaving: undefined });
    return !hasLeft;
  }

  /** A call moves the focus into the page's form, where one more Enter would send that form. */
  async #whileBusy(name: string, focus: string | undefined, work: () => Promise<void>): Promise<void> {
    const holdBack = (event: KeyboardEvent): void => {
      if (!event.isTrusted || event.key !== 'Enter' || event.composedPath().includes(this.root())) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    this.running = name;
    this.store.update({});
    addEventListener('keydown', holdBack, true);
    try {
      await work();
    } finally {
      removeEventListener('keydown', holdBack, true);
      this.running = undefined;
      this.onSettled(focus);
    }
  }

  #amend(change: Partial<ShownCall>): void {
    const { calls } = this.store.state;
    this.store.update({ calls: calls.map((call) => (call === calls.at(-1) ? { ...call, ...change } : call)) });
  }
}
