import type { ContextEvent } from '@lit/context';
import type { CustomTool } from '../../src/model/custom-tool.js';
import type { OptIn } from '../../src/model/opt-in.js';
import type { Report } from '../../src/model/report.js';
import type { Run } from '../../src/model/run.js';
import { optionsOf, SETTING_ATTRIBUTES } from '../../src/model/settings.js';
import { join } from '../../src/runtime/join.js';
import type { SharedRuntime, Source } from '../../src/runtime/shared.js';
import { optInContext } from '../context.js';
import { BaseElement } from '../define.js';
import { showInspector } from '../inspector/show.js';

/**
 * Starts the runtime, and holds its settings as attributes and its opt-ins as `<wcc-tool>` children. It renders nothing.
 *
 * @element wcc-capabilities
 * @fires wcc-change - The report changed.
 * @fires wcc-call - A call ended. `detail` is its record.
 */
export class WccCapabilities extends BaseElement {
  static observedAttributes = SETTING_ATTRIBUTES;

  readonly #optIns = new Map<Element, OptIn>();
  readonly #source: Source = {
    element: this,
    options: () => optionsOf(this),
    optIns: () => [...this.#optIns.values()],
    readsReport: true,
    showInspector,
  };
  #runtime: SharedRuntime | undefined;

  constructor() {
    super();
    const set = (tool: Element, optIn: OptIn | undefined): void => {
      if (optIn) this.#optIns.set(tool, optIn);
      else this.#optIns.delete(tool);
      this.attributeChangedCallback();
    };
    // The value never changes, so answering the request is all that a provider has to do.
    this.addEventListener('context-request', (event) => {
      if (event.context !== optInContext) return;
      event.stopPropagation();
      (event as ContextEvent<typeof optInContext>).callback({ set });
    });
  }

  /** Resolves once the tools are registered. */
  get ready(): Promise<void> {
    return Promise.resolve(this.#runtime?.rescan());
  }

  get runs(): Run[] {
    return this.#runtime?.runs ?? [];
  }

  /** What the page offered and withheld at the last scan. It is empty before `ready`. */
  report(): Report {
    return this.#runtime?.report() ?? { url: location.origin, capabilities: [], refused: [], otherTools: [] };
  }

  rescan(): Promise<Report> {
    return this.ready.then(() => this.report());
  }

  register(tool: CustomTool, { signal }: { signal?: AbortSignal } = {}): void {
    if (!this.#runtime) throw new Error('register: add the element to the page first.');
    this.#runtime.register(tool, signal);
  }

  stop(): void {
    this.#runtime?.stop();
  }

  connectedCallback(): void {
    this.#runtime = join(this.#source);
  }

  disconnectedCallback(): void {
    this.#runtime?.detach(this.#source);
    this.#runtime = undefined;
  }

  attributeChangedCallback(): void {
    void this.#runtime?.rescan();
  }
}
