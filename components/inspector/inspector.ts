import { html, LitElement, nothing, type TemplateResult } from 'lit';
import * as rows from './rows.js';
import { diagnose, type Diagnosis } from '../../src/inspect/diagnose.js';
import { exposureOf, type Exposure } from '../../src/inspect/exposure.js';
import type { Run } from '../../src/model/run.js';
import type { Offer } from '../../src/offer/offer.js';
import { findingsOf } from '../../src/runtime/own-scan.js';
import { runningRuntime } from '../../src/runtime/shared.js';
import { Caller, currentPath } from './caller.js';
import { correctPanel } from './correct-panel.js';
import { Corrections } from './corrections.js';
import { Dock } from './dock.js';
import { downloadManifest } from './download.js';
import { focusOn } from './focus.js';
import { highlight } from './highlight.js';
import { runList, toolList, withheldList } from './lists.js';
import { Picker } from './picker.js';
import { Store, TABS, type Tab } from './state.js';
import { styles } from './styles.js';

/** A write's run is settled some time after its call, with no event. */
const PENDING_MS = 500;
const LONGEST_PENDING_MS = 60_000;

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
  #marked: Element[] = [];
  #picked: Element | undefined;
  #isPicking = false;
  #connection: AbortController | undefined;
  #pendingTimer: ReturnType<typeof setTimeout> | undefined;

  get #root(): ShadowRoot {
    return this.renderRoot as ShadowRoot;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal, capture: true, passive: true };
    for (const type of ['wcc-change', 'wcc-call', 'popstate']) addEventListener(type, () => this.#refresh(), options);
    for (const type of ['scroll', 'resize']) addEventListener(type, () => this.#mark(this.#marked), options);
    addEventListener('pageshow', ({ persisted }) => persisted && void this.#begin(), options);
    void this.#begin();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#corrections.withdraw();
    this.#dock.set(false);
    clearTimeout(this.#pendingTimer);
  }

  protected override render(): TemplateResult {
    const { isOpen } = this.#store.state;
    return html`
      <div id="marks"></div>
      ${isOpen ? html`<div id="spacer"></div>` : nothing} ${this.#isPicking ? this.#picker.render() : nothing}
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
    `;
  }

  protected override updated(): void {
    this.#dock.set(this.isConnected && this.#store.state.isOpen, this.#root.querySelector('#spacer'));
    this.#mark(this.#marked);
    clearTimeout(this.#pendingTimer);
    const isAwaited = ({ status, startedAt }: Run): boolean =>
      status === 'pending' && Date.now() - Date.parse(startedAt) < LONGEST_PENDING_MS;
    if (this.isConnected && runningRuntime()?.runs.some(isAwaited))
      this.#pendingTimer = setTimeout(() => this.requestUpdate(), PENDING_MS);
  }

  #renderBody(): TemplateResult {
    const { tab: current, corrections } = this.#store.state;
    const { tools, withheld } = this.#exposure;
    const runs = runningRuntime()?.runs ?? [];
    const counts = {
      Tools: tools,
      Withheld: withheld,
      Runs: runs,
      Correct: corrections,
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
    const mark = (elements: Element[]): void => this.#mark(elements);
    const list = { Tools: toolList, Withheld: withheldList, Runs: runList }[tab];
    return list({ runtime, exposure: this.#exposure, store: this.#store, caller: this.#caller, mark });
  }

  #renderAnswer(runs: Run[]): unknown {
    const { calls } = this.#store.state;
    const call = calls.at(-1);
    if (!call || call.isClosed) return nothing;
    const isElsewhere = !this.#caller.running && !call.leaving && call.endedAt !== currentPath();
    const close = (): void => {
      this.#store.update({ calls: [...calls.slice(0, -1), { ...call, isClosed: true }] });
      focusOn(this.#root, call.name);
    };
    return rows.answerPanel(
      call,
      runs.find(({ id }) => id === call.runId),
      isElsewhere,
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
    if (findings) this.#corrections.check(findings.offer.page);
    this.requestUpdate();
  }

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
    this.#marked = picked ? [picked] : [];
    this.requestUpdate();
  }

  #mark(elements: Element[]): void {
    this.#marked = elements;
    const { tab } = this.#store.state;
    const layer = this.#root.querySelector('#marks');
    if (layer) highlight(layer, elements, tab === 'Tools' ? 'offered' : tab === 'Correct' ? 'pointed' : 'withheld');
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    // The page's own shortcuts must not fire while an owner types here.
    event.stopPropagation();
    if (event.key === 'Escape') {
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
