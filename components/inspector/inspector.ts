import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { diagnose, type Diagnosis } from '../../src/inspect/diagnose.js';
import { exposureOf, type ExposedTool, type Exposure } from '../../src/inspect/exposure.js';
import { findingsOf } from '../../src/runtime/own-scan.js';
import { runningRuntime } from '../../src/runtime/shared.js';
import { downloadManifest } from './download.js';
import { highlight } from './highlight.js';
import * as rows from './rows.js';
import { loadState, saveState, TABS, type State, type Tab } from './state.js';
import { styles } from './styles.js';
import { toolForm } from './tool-form.js';

interface Row {
  key: string;
  summary: TemplateResult;
  details(): TemplateResult;
  elements?: Element[];
}

const NOTHING_TO_LIST: Partial<Record<Tab, string>> = {
  Tools: 'No tool is offered on this page. Status says why.',
  Withheld: 'Nothing is withheld on this page.',
  Runs: 'No tool has been called in this tab yet.',
};

/**
 * Shows an owner what the page offers agents and what it withholds, and calls any tool. The scan ignores it.
 *
 * @element wcc-inspector
 */
export class WccInspector extends LitElement {
  static override styles = styles;

  #state = loadState();
  #exposure: Exposure = { tools: [], withheld: [] };
  #diagnosis: Diagnosis = { api: 'missing', problems: [] };
  readonly #expanded = new Set<string>();
  #marked: Element[] = [];
  #calling: string | undefined;
  #connection: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal, capture: true, passive: true };
    for (const type of ['wcc-change', 'wcc-call']) addEventListener(type, this.#refresh, options);
    for (const type of ['scroll', 'resize']) addEventListener(type, () => this.#mark(this.#marked), options);
    void Promise.resolve(runningRuntime()?.rescan()).then(this.#refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  protected override render(): TemplateResult {
    const { isOpen } = this.#state;
    return html`
      <div id="marks"></div>
      <section class=${isOpen ? 'open' : ''} lang="en" aria-label="Agent tools inspector" @keydown=${this.#onKey}>
        <button class="title" aria-expanded=${isOpen} @click=${() => this.#update({ isOpen: !isOpen })}>
          Agent tools ${rows.badge(this.#diagnosis.api)}
        </button>
        ${isOpen ? this.#renderBody() : nothing}
      </section>
    `;
  }

  #renderBody(): TemplateResult {
    const { tab: current, lastCall } = this.#state;
    const runtime = runningRuntime();
    const runs = runtime?.runs ?? [];
    const { tools, withheld } = this.#exposure;
    const counts = { Tools: tools, Withheld: withheld, Runs: runs, Status: this.#diagnosis.problems };
    const run = runs.find(({ id }) => id === lastCall?.runId);
    return html`
      <div role="tablist" aria-label="Views">
        ${TABS.map(
          (tab) => html`
            <button
              role="tab"
              id=${tab}
              aria-selected=${tab === current}
              tabindex=${tab === current ? 0 : -1}
              @click=${() => this.#update({ tab })}
            >
              ${tab} <small>${counts[tab].length}</small>
            </button>
          `,
        )}
      </div>
      <div role="tabpanel" tabindex="0" aria-labelledby=${current}>
        ${current === 'Status' ? rows.statusPanel(this.#diagnosis, runtime?.otherTools ?? [], downloadManifest) : this.#renderRows(this.#rowsOf(current))}
      </div>
      ${lastCall && current === 'Tools' ? rows.answerPanel(lastCall, run, () => this.#update({ lastCall: undefined })) : nothing}
    `;
  }

  #rowsOf(tab: Tab): Row[] {
    const runtime = runningRuntime();
    if (tab === 'Runs') {
      return (runtime?.runs ?? [])
        .reverse()
        .map((run) => ({ key: run.id, summary: rows.runSummary(run), details: () => rows.runDetails(run) }));
    }
    if (tab === 'Withheld') {
      return this.#exposure.withheld.map((group, index) => ({
        key: `${index} ${group.code}`,
        summary: rows.refusalSummary(group),
        details: () => rows.refusalDetails(group),
        elements: group.elements,
      }));
    }
    return this.#exposure.tools.map((tool) => {
      const name = runtime?.nameOf(tool.name) ?? tool.name;
      const form = (): TemplateResult =>
        toolForm(name, tool.inputSchema, this.#calling === tool.name, (input) => void this.#call(tool, name, input));
      return {
        key: tool.name,
        summary: rows.toolSummary(name, tool),
        details: () => rows.toolDetails(tool, form()),
        elements: tool.elements,
      };
    });
  }

  #renderRows(list: Row[]): unknown {
    if (list.length === 0) return html`<p class="details">${NOTHING_TO_LIST[this.#state.tab]}</p>`;
    return repeat(
      list,
      ({ key }) => key,
      (row) => this.#renderRow(row),
    );
  }

  #renderRow(row: Row): TemplateResult {
    const { key, elements = [] } = row;
    const isExpanded = this.#expanded.has(key);
    const toggle = (event: Event): void => {
      event.preventDefault();
      this.#expanded[isExpanded ? 'delete' : 'add'](key);
      if (!isExpanded) elements[0]?.scrollIntoView({ block: 'nearest' });
      this.requestUpdate();
    };
    const [mark, unmark] = [(): void => this.#mark(elements), (): void => this.#mark([])];
    return html`
      <details ?open=${isExpanded} @pointerenter=${mark} @focusin=${mark} @pointerleave=${unmark} @focusout=${unmark}>
        <summary @click=${toggle}>${row.summary}</summary>
        ${isExpanded ? html`<div class="details">${row.details()}</div>` : nothing}
      </details>
    `;
  }

  #mark(elements: Element[]): void {
    this.#marked = elements;
    const layer = this.renderRoot.querySelector('#marks');
    if (layer) highlight(layer, elements, this.#state.tab === 'Tools' ? 'offered' : 'withheld');
  }

  async #call(tool: ExposedTool, name: string, input: unknown): Promise<void> {
    const runtime = runningRuntime();
    if (!runtime) return;
    this.#calling = tool.name;
    this.requestUpdate();
    const answer = await runtime.execute(tool.name, input);
    this.#calling = undefined;
    this.#update({ lastCall: { tool: name, input, answer, runId: runtime.runs.at(-1)?.id } });
  }

  #update(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    saveState(this.#state);
    this.#mark([]);
    this.#refresh();
  }

  readonly #refresh = (): void => {
    const runtime = runningRuntime();
    this.#exposure = runtime ? exposureOf(findingsOf(runtime)) : { tools: [], withheld: [] };
    this.#diagnosis = diagnose(runtime);
    this.requestUpdate();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    // The page's own shortcuts must not fire while an owner types here.
    event.stopPropagation();
    const moveFocus = (selector: string): void => this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
    if (event.key === 'Escape') {
      moveFocus('.title');
      return this.#update({ isOpen: false });
    }
    const at = TABS.indexOf(this.#state.tab);
    const to = ({ ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 } as Record<string, number>)[event.key];
    if (to === undefined || (event.target as Element).role !== 'tab') return;
    event.preventDefault();
    const tab = TABS.at(to % TABS.length) as Tab;
    this.#update({ tab });
    moveFocus(`#${tab}`);
  };
}
