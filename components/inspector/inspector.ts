import { html, LitElement, nothing, type TemplateResult } from 'lit';
import * as rows from './rows.js';
import { diagnose, type Diagnosis } from '../../src/inspect/diagnose.js';
import { exposureOf, type Exposure } from '../../src/inspect/exposure.js';
import { SCAN_EVENT } from '../../src/model/keys.js';
import type { Run } from '../../src/model/run.js';
import type { Offer } from '../../src/offer/offer.js';
import { findingsOf } from '../../src/runtime/own-scan.js';
import { runningRuntime } from '../../src/runtime/shared.js';
import { Caller } from './caller.js';
import { correctPanel } from './correct-panel.js';
import { Corrections } from './corrections.js';
import { Dock } from './dock.js';
import { downloadManifest } from './download.js';
import { focusOn } from './focus.js';
import { highlight } from './highlight.js';
import { runList, toolList, withheldList, type Marked } from './lists.js';
import { ModalFollower } from './modal.js';
import { Picker } from './picker.js';
import { Store, TABS, type Tab } from './state.js';
import { styles } from './styles.js';

/** A write's run is settled some time after its call, with no event. */
const PENDING_MS = 500;
const LONGEST_PENDING_MS = 60_000;
/** How long the page is given to draw what the owner has pressed. A change of text alone starts no scan. */
const DRAWING_MS = 300;

/** The page's own shortcuts, and its dialogs that close at a press outside them, must not hear the panel. */
const keep = (event: Event): void => event.stopPropagation();

/**
 * Shows an owner what the page offers agents and what it withholds, calls any tool, and takes corrections. The scan
 * ignores it.
 *
 * @element wcc-inspector
 */
export class WccInspector extends LitElement {
  static override styles = styles;

  readonly #store = new Store(() => this.requestUpdate());
  readonly #dock = new Dock();
  readonly #modals = new ModalFollower(this);
  readonly #corrections = new Corrections(this.#store, () => this.#refresh());
  readonly #caller = new Caller(
    this.#store,
    () => this.#root,
    (focus) => void this.#settled(focus),
  );
  readonly #picker = new Picker({
    onPoint: (element) => this.#show(element),
    onPick: (element) => void this.#endPicking(element),
  });
  #offer: Offer | undefined;
  #exposure: Exposure = { tools: [], withheld: [] };
  #diagnosis: Diagnosis = { api: 'missing', problems: [] };
  #marked: Marked;
  /** Making room measures the whole page, so it waits for a reason. */
  #needsRoom = true;
  #focused: Element | null = null;
  #picked: Element | undefined;
  #isPicking = false;
  #connection: AbortController | undefined;
  #pendingTimer: ReturnType<typeof setTimeout> | undefined;

  get #root(): ShadowRoot {
    return this.renderRoot as ShadowRoot;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#modals.isMoving) return;
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal, capture: true, passive: true };
    const on = (types: string[], listener: (event: Event) => void): void => {
      for (const type of types) addEventListener(type, listener, options);
    };
    on([SCAN_EVENT, 'wcc-change', 'wcc-call', 'popstate'], () => this.#refresh());
    on(['scroll'], () => this.#mark(this.#marked));
    on(['resize'], () => this.#makeRoom());
    on(['transitionend'], ({ target }) => getComputedStyle(target as Element).position === 'fixed' && this.#makeRoom());
    on(['focusin'], () => this.#followModal());
    on(['click', 'change'], this.#onUse);
    on(['pageshow'], (event) => (event as PageTransitionEvent).persisted && void this.#begin());
    void this.#begin();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.#modals.isMoving) return;
    this.#connection?.abort();
    this.#corrections.withdraw();
    this.#dock.fit();
    clearTimeout(this.#pendingTimer);
  }

  protected override willUpdate(): void {
    this.#focused = this.#root.activeElement;
  }

  protected override render(): TemplateResult {
    const { isOpen } = this.#store.state;
    return html`
      ${isOpen && !this.#modals.isInDialog ? html`<div id="spacer"></div>` : nothing}
      <div id="layer" popover="manual" @pointerdown=${keep} @mousedown=${keep} @click=${keep}>
        <div id="marks"></div>
        ${this.#isPicking ? this.#picker.render() : nothing}
        <section class=${isOpen ? 'open' : ''} lang="en" aria-label="Agent tools inspector" @keydown=${this.#onKey}>
          <button
            class="title"
            data-place="title"
            aria-expanded=${isOpen}
            @click=${() => this.#turnTo({ isOpen: !isOpen })}
          >
            Agent tools ${rows.badge(this.#diagnosis.api)}
          </button>
          ${isOpen ? this.#renderBody() : nothing}
        </section>
      </div>
    `;
  }

  protected override updated(): void {
    if (!this.isConnected) return;
    const part = (selector: string): HTMLElement | null => this.#root.querySelector(selector);
    part('#layer')?.togglePopover(true);
    if (this.#needsRoom) this.#dock.fit(part('section'), part('#spacer'));
    this.#needsRoom = false;
    // The button that was pressed, such as Remove, may be gone.
    if (this.#focused?.isConnected === false) focusOn(this.#root, 'pick');
    this.#mark(this.#marked);
    clearTimeout(this.#pendingTimer);
    const isAwaited = ({ status, startedAt }: Run): boolean =>
      status === 'pending' && Date.now() - Date.parse(startedAt) < LONGEST_PENDING_MS;
    if (runningRuntime()?.runs.some(isAwaited)) this.#pendingTimer = setTimeout(() => this.requestUpdate(), PENDING_MS);
  }

  #renderBody(): TemplateResult {
    const { tab: current } = this.#store.state;
    const { tools, withheld } = this.#exposure;
    const runs = runningRuntime()?.runs ?? [];
    const counts = {
      Tools: tools,
      Withheld: withheld,
      Runs: runs,
      Correct: this.#corrections.all,
      Status: this.#diagnosis.problems,
    };
    return html`
      <div role="tablist" aria-label="Views">
        ${TABS.map(
          (tab) => html`
            <button
              role="tab"
              id=${tab}
              data-place="tab ${tab}"
              aria-selected=${tab === current}
              tabindex=${tab === current ? 0 : -1}
              @click=${() => this.#turnTo({ tab })}
            >
              ${tab} <small>${counts[tab].length}</small>
            </button>
          `,
        )}
      </div>
      <div role="tabpanel" tabindex="0" aria-labelledby=${current}>${this.#renderTab(current)}</div>
      ${current === 'Tools' ? this.#renderAnswer(runs) : nothing}
    `;
  }

  #renderTab(tab: Tab): unknown {
    const runtime = runningRuntime();
    if (tab === 'Status') return rows.statusPanel(this.#diagnosis, runtime?.otherTools ?? [], downloadManifest);
    if (tab === 'Correct')
      return correctPanel({
        offer: this.#offer,
        tools: this.#exposure.tools,
        corrections: this.#corrections,
        element: this.#picked,
        isPicking: this.#isPicking,
        togglePicking: () => void (this.#isPicking ? this.#endPicking(undefined) : this.#beginPicking()),
        pick: (element) => this.#show(element),
      });
    const list = { Tools: toolList, Withheld: withheldList, Runs: runList }[tab];
    return list({ runtime, exposure: this.#exposure, store: this.#store, caller: this.#caller, mark: this.#mark });
  }

  #renderAnswer(runs: Run[]): unknown {
    const { calls } = this.#store.state;
    const call = calls.at(-1);
    if (!call || call.isClosed) return nothing;
    const close = (): void => {
      this.#store.update({ calls: [...calls.slice(0, -1), { ...call, isClosed: true }] });
      focusOn(this.#root, call.name);
    };
    return rows.answerPanel(
      call,
      runs.find(({ id }) => id === call.runId),
      this.#caller.outdatedBy,
      close,
    );
  }

  async #begin(): Promise<void> {
    this.#store.reload();
    await this.#corrections.apply();
    await this.#caller.arrive();
  }

  #refresh(): void {
    const runtime = runningRuntime();
    const findings = runtime && findingsOf(runtime);
    this.#offer = findings?.offer;
    this.#exposure = findings ? exposureOf(findings, runtime.basis) : { tools: [], withheld: [] };
    this.#diagnosis = diagnose(runtime);
    if (findings) this.#corrections.check(findings.offer.page, runtime);
    if (this.#picked?.isConnected === false) this.#show(undefined);
    this.#followModal();
    this.#makeRoom();
  }

  #makeRoom(): void {
    this.#needsRoom = true;
    this.requestUpdate();
  }

  #followModal(): void {
    if (!this.#caller.running && this.#modals.follow(this.#offer?.page.inventory.roots ?? [document])) this.#makeRoom();
  }

  readonly #onUse = (event: Event): void => {
    if (!event.isTrusted || event.composedPath().includes(this) || this.#caller.running) return;
    this.#caller.noteUseByHand();
    setTimeout(() => void runningRuntime()?.rescan(), DRAWING_MS);
  };

  /** A call that began in the panel ends there. */
  async #settled(focus: string | undefined): Promise<void> {
    this.#refresh();
    await this.#moveFocus(focus);
  }

  async #moveFocus(place: string | undefined): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    focusOn(this.#root, place);
  }

  #turnTo(change: { tab: Tab } | { isOpen: boolean }): void {
    this.#isPicking = false;
    this.#show(undefined);
    this.#store.update(change);
    if ('isOpen' in change) this.#makeRoom();
  }

  #beginPicking(): Promise<void> {
    this.#isPicking = true;
    this.#show((this.#picker.pointed = undefined));
    return this.#moveFocus('picker');
  }

  #endPicking(element: Element | undefined): Promise<void> {
    this.#isPicking = false;
    this.#show(element);
    return this.#moveFocus(element ? 'picked' : 'pick');
  }

  #show(picked: Element | undefined): void {
    this.#picked = picked;
    this.#marked = picked && (() => [picked]);
    this.requestUpdate();
  }

  readonly #mark = (elementsIn: Marked): void => {
    this.#marked = elementsIn;
    const { tab } = this.#store.state;
    const layer = this.#root.querySelector('#marks');
    const kind = tab === 'Tools' ? 'offered' : tab === 'Correct' ? 'pointed' : 'withheld';
    if (layer) highlight(layer, elementsIn?.(this.#exposure) ?? [], kind);
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    keep(event);
    if (event.key === 'Escape') {
      // It would also close a dialog that holds the panel.
      event.preventDefault();
      focusOn(this.#root, 'title');
      return this.#turnTo({ isOpen: false });
    }
    const at = TABS.indexOf(this.#store.state.tab);
    const to = ({ ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 } as Record<string, number>)[event.key];
    if (to === undefined || (event.target as Element).role !== 'tab') return;
    event.preventDefault();
    const tab = TABS.at(to % TABS.length) as Tab;
    this.#turnTo({ tab });
    focusOn(this.#root, `tab ${tab}`);
  };
}
