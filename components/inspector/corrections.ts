import type { Page } from '../../src/detect/page.js';
import { checkedOn, optionsFor, targetFor, type Correction, type Intent } from '../../src/inspect/corrections.js';
import { runningRuntime, type SharedRuntime, type Source } from '../../src/runtime/shared.js';
import type { Store } from './state.js';

/** Only one of these can hold for a page, so a new one replaces the last. */
const SOLE = [['results', 'result'], ['next'], ['previous'], ['total']];

/** Keeps the owner's corrections, and applies them in this tab as the pasted markup will for everyone. */
export class Corrections {
  readonly #source: Source = { options: () => optionsFor(this.all), showInspector() {} };
  #joined: SharedRuntime | undefined;

  constructor(
    private readonly store: Store,
    private readonly onApplied: () => void,
  ) {}

  get all(): Correction[] {
    return this.store.state.corrections;
  }

  add(intent: Intent, page: Page, element: Element): void {
    const target = targetFor(intent, page, element);
    const added = { ...target, id: [target.as, target.for, target.label].join(' ').trim(), checked: {} };
    const isReplaced = (old: Correction): boolean =>
      added.id === old.id ||
      old.for === '' ||
      Boolean(
        old.checked[location.pathname] &&
        added.for &&
        SOLE.some((kinds) => kinds.includes(added.as) && kinds.includes(old.as)),
      );
    this.#set([...this.all.filter((old) => !isReplaced(old)), added]);
  }

  edit(id: string, change: Partial<Correction>): void {
    const isRetargeted = 'for' in change || 'label' in change || 'paths' in change;
    this.#set(
      this.all.map((each) => (each.id === id ? { ...each, ...change, ...(isRetargeted && { checked: {} }) } : each)),
    );
  }

  remove(id: string): void {
    this.#set(this.all.filter((each) => each.id !== id));
  }

  /** Notes what each selector matches on this page. */
  check(page: Page): void {
    const corrections = this.all.map((each) => checkedOn(page, each));
    if (JSON.stringify(corrections) !== JSON.stringify(this.all)) this.store.update({ corrections });
  }

  async apply(): Promise<void> {
    const runtime = runningRuntime();
    if (this.all.length === 0) this.withdraw();
    else (this.#joined = runtime)?.attach(this.#source);
    await runtime?.rescan();
    this.onApplied();
  }

  withdraw(): void {
    this.#joined = void this.#joined?.detach(this.#source);
  }

  #set(corrections: Correction[]): void {
    this.store.update({ corrections });
    void this.apply();
  }
}
