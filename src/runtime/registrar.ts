import { listen } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { firstOfEach } from '../model/collections.js';
import type { OtherTool } from '../model/report.js';
import type { Settings } from '../model/settings.js';
import { messageOf } from '../model/text.js';
import type { Listing } from '../tools/definitions.js';
import { whenContextAppears } from '../webmcp/context.js';
import { obtainContext } from '../webmcp/obtain.js';
import { declaredTools, Registry, type Execute } from '../webmcp/registry.js';
import { removeStandIn } from '../webmcp/stand-in.js';

interface Owner {
  lifetime: AbortSignal;
  execute: Execute;
  warn(problem: unknown): undefined;
  /** Called when a context has appeared where there was none. */
  onContext(): void;
  /** Called when other scripts' tools have changed. */
  onOtherTools(): void;
}

const MOST_RELEASE_WAITS = 20;

/** A stopped runtime keeps a tool's name until that tool has answered, and the next runtime wants the same name. */
let released: Promise<void> | undefined;

/** Registers the runtime's tools. A trial token that comes late gives a page a second context, and both get them. */
export class Registrar {
  /** The latest first. */
  readonly #registries: Registry[] = [];
  #listed: OtherTool[] = [];
  #wanted: Listing[] = [];
  #isWatching = false;

  constructor(
    private readonly owner: Owner,
    fromTag: Registry | undefined,
  ) {
    if (fromTag) this.#add(Object.assign(fromTag, { execute: owner.execute }));
  }

  get isConnected(): boolean {
    return this.#registries.length > 0;
  }

  get otherTools(): OtherTool[] {
    const isOurs = (name: string): boolean => this.#registries.some((registry) => registry.isOurs(name));
    return firstOfEach([...this.#listed.filter(({ name }) => !isOurs(name)), ...declaredTools()], ({ name }) => name);
  }

  nameOf(tool: string): string | undefined {
    return this.#registries[0]?.nameOf(tool);
  }

  async connect(settings: Settings): Promise<void> {
    const { owner } = this;
    await released;
    const context = await obtainContext(settings).catch(owner.warn);
    if (owner.lifetime.aborted || this.#registries.some((registry) => registry.context === context)) return;
    if (context) return this.#add(new Registry(context, owner.execute));
    if (!this.#isWatching) whenContextAppears(owner.onContext, owner.lifetime);
    this.#isWatching = true;
  }

  async sync(wanted: Listing[], prefix: string): Promise<void> {
    this.#wanted = wanted;
    const [refusal] = (await Promise.all(this.#registries.map((registry) => registry.sync(wanted, prefix)))).flat();
    if (refusal) this.owner.warn(`The browser did not register the tools: ${messageOf(refusal)}`);
    if (this.isConnected) removeStandIn();
  }

  end(): void {
    const tools = this.#wanted;
    void this.sync([], '');
    released = (async () => {
      for (let waits = 0; waits < MOST_RELEASE_WAITS && tools.some(({ name }) => this.nameOf(name)); waits++)
        await pause(25);
    })();
  }

  #add(registry: Registry): void {
    const { context } = registry;
    const refresh = async (): Promise<void> => {
      const tools = await Promise.resolve(context.getTools?.()).catch(() => undefined);
      const before = JSON.stringify(this.otherTools);
      this.#listed = (tools ?? []).map(({ name, description }) => ({ name, description }));
      if (JSON.stringify(this.otherTools) !== before) this.owner.onOtherTools();
    };
    this.#registries.unshift(registry);
    if (context instanceof EventTarget)
      listen(context, 'toolchange', () => void refresh(), { signal: this.owner.lifetime });
    void refresh();
  }
}
