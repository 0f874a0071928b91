import { overruled } from '../../src/detect/hints/given.js';
import type { Page } from '../../src/detect/page.js';
import { inDocument } from '../../src/dom/node.js';
import { optionsOfHost } from '../../src/dom/stated-settings.js';
import { blockOf, markupOf, type Block } from '../../src/inspect/block.js';
import {
  checkedOn,
  exclusionOf,
  isHint,
  keyOf,
  targetFor,
  type Correction,
  type Intent,
} from '../../src/inspect/corrections.js';
import { matchesPath } from '../../src/model/paths.js';
import { split, type Options } from '../../src/model/settings.js';
import { runningRuntime, type SharedRuntime, type Source } from '../../src/runtime/shared.js';
import { findSaver } from './save.js';
import type { Store } from './state.js';

/** Only one of these can hold for a page, so a new one replaces the last. */
const SOLE = [['results', 'result'], ['next'], ['previous'], ['total']];

const isAmong = (all: Correction[], correction: Correction): boolean =>
  all.some((each) => keyOf(each) === keyOf(correction));

/**
 * Keeps the owner's changes to the block that the page has, and applies them in this tab as the new block will for
 * everyone.
 */
export class Corrections {
  #options: Options = {};
  readonly #source: Source = { options: () => this.#options, showInspector() {} };
  #joined: SharedRuntime | undefined;
  #pasted: Block = { corrections: [], children: [], settings: [] };

  constructor(
    private readonly store: Store,
    private readonly onApplied: () => void,
  ) {}

  /** Those of the page that still stand, each in its place, and then the new ones. */
  get all(): Correction[] {
    const { corrections: own, removed } = this.store.state;
    const kept = this.#pasted.corrections.flatMap(
      (pasted) => own.find(({ id }) => id === pasted.id) ?? (isAmong(removed, pasted) ? [] : pasted),
    );
    return [...kept, ...own.filter((each) => !kept.includes(each))];
  }

  /** Those of the page that the owner has removed or replaced. */
  get removed(): Correction[] {
    return this.#pasted.corrections.filter((pasted) => isAmong(this.store.state.removed, pasted));
  }

  get hasChanges(): boolean {
    return this.store.state.corrections.length + this.removed.length > 0;
  }

  isNew(correction: Correction): boolean {
    return this.store.state.corrections.includes(correction);
  }

  get markup(): string {
    return markupOf({ ...this.#pasted, corrections: this.all });
  }

  add(intent: Intent, page: Page, element: Element): void {
    const [target, here] = [targetFor(intent, page, element), location.pathname];
    const idOf = ({ as, for: selector, label }: typeof target): string => [as, selector, label].join(' ').trim();
    const isRival = (old: Correction): boolean =>
      Boolean(old.checked[here + location.search] && target.for) &&
      SOLE.some((kinds) => kinds.includes(target.as) && kinds.includes(old.as));
    const same = this.all.find((old) => idOf(old) === idOf(target));
    const replaced = this.all.filter((old) => old === same || old.for === '' || isRival(old));
    const pathsOf = (old: Correction | undefined, areHere: boolean): string =>
      split(old?.paths ?? '')
        .filter((path) => matchesPath(path, here) === areHere)
        .join(' ');
    // A rival stays for its other paths. The same pick, made on a further page, gains that page.
    const rivals = replaced.filter((old) => old !== same && isRival(old));
    const kept = rivals.flatMap((old) =>
      pathsOf(old, false) ? { ...old, paths: pathsOf(old, false), checked: {} } : [],
    );
    const paths = same
      ? same.paths && (pathsOf(same, true) ? same.paths : `${same.paths} ${here}`)
      : pathsOf(rivals[0], true) || target.paths;
    const id = same?.id ?? `${idOf(target)} ${Date.now()}`;
    this.#replace(replaced, ...kept, { ...same, ...target, paths, id, checked: {} });
  }

  edit(old: Correction, change: Partial<Correction>): void {
    const isRetargeted = 'for' in change || 'label' in change || 'paths' in change;
    this.#replace([old], { ...old, ...change, ...(isRetargeted && { checked: {} }) });
  }

  remove(old: Correction): void {
    this.#replace([old]);
  }

  undo(): void {
    this.store.update({ corrections: [], removed: [] });
    void this.apply();
  }

  /** Reads the page's block, and notes what each selector matches here. One that the block now has is no change. */
  check(page: Page, { basis }: SharedRuntime): void {
    // What is saved counts on every page, so it must not take in what only this page says.
    const saved = findSaver()?.hosts;
    const block = saved
      ? blockOf(saved, saved.map(optionsOfHost))
      : blockOf(
          inDocument('wcc-capabilities'),
          basis.options.filter((each) => each !== this.#options),
        );
    this.#pasted = { ...block, corrections: block.corrections.map((each) => checkedOn(page, each)) };
    const { corrections: own } = this.store.state;
    const corrections = own.filter((each) => !isAmong(block.corrections, each)).map((each) => checkedOn(page, each));
    if (JSON.stringify(corrections) !== JSON.stringify(own)) this.store.update({ corrections });
  }

  async apply(): Promise<void> {
    const runtime = runningRuntime();
    const { corrections, removed } = this.store.state;
    this.#options = {
      exclude: exclusionOf(corrections),
      hints: [...corrections.filter(isHint), ...removed.filter(isHint).map(overruled)],
    };
    if (corrections.length + removed.length === 0) this.withdraw();
    else (this.#joined = runtime)?.attach(this.#source);
    await runtime?.rescan();
    this.onApplied();
  }

  withdraw(): void {
    this.#joined = void this.#joined?.detach(this.#source);
  }

  #replace(old: Correction[], ...added: Correction[]): void {
    const { corrections: own, removed } = this.store.state;
    const isOld = ({ id }: Correction): boolean => old.some((each) => each.id === id);
    const edited = own.flatMap((each) => added.find(({ id }) => id === each.id) ?? (isOld(each) ? [] : each));
    this.store.update({
      corrections: [...new Set([...edited, ...added])],
      removed: [...removed, ...this.#pasted.corrections.filter(isOld)].filter((each) => !isAmong(added, each)),
    });
    void this.apply();
  }
}
