import type { CustomTool } from '../../src/model/custom-tool.js';
import type { Report } from '../../src/model/report.js';
import type { Run } from '../../src/model/run.js';
import { SETTING_ATTRIBUTES } from '../../src/model/settings.js';
import { Host } from '../host.js';

/**
 * Starts the runtime, and holds its settings as attributes and its opt-ins as `<wcc-tool>` children. It renders nothing.
 *
 * @element wcc-capabilities
 * @fires wcc-change - The report changed.
 * @fires wcc-call - A call ended. `detail` is its record.
 */
export class WccCapabilities extends Host {
  static observedAttributes = SETTING_ATTRIBUTES;

  /** Resolves once the tools are registered. Asking for it makes the script tag load the engine. */
  get ready(): Promise<void> {
    return Promise.resolve(this.withRuntime((runtime) => runtime.rescan()));
  }

  get runs(): Run[] {
    return this.runtime?.runs ?? [];
  }

  /** What the page offered and withheld at the last scan. It is empty before `ready`. */
  report(): Report {
    return this.runtime?.report() ?? { url: location.origin, capabilities: [], refused: [], otherTools: [] };
  }

  rescan(): Promise<Report> {
    return this.ready.then(() => this.report());
  }

  register(tool: CustomTool, { signal }: { signal?: AbortSignal } = {}): void {
    if (!this.isConnected) throw new Error('register: add the element to the page first.');
    void this.withRuntime((runtime) => runtime.register(tool, signal));
  }

  stop(): void {
    void this.withRuntime((runtime) => runtime.stop());
  }
}
