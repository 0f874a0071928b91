import type { PageState } from '../../inspect/probe.js';
import { changesFrom, contractOf, type Contract, type LooseSchema } from '../../model/contract.js';
import type { Values } from '../../model/schema.js';
import type { Availability } from './errors.js';

/** A tool of ours or of the page's own, as a client sees it. */
export interface Capability {
  name: string;
  /** `page` is another script's tool. */
  category: string;
  description: string;
  inputSchema: LooseSchema;
  risk: Contract['risk'];
  /** Who asks the person before it runs: nobody, the page's own dialog, or this server. */
  asks: 'nobody' | 'page' | 'server';
  values?: Values;
}

export function capabilitiesOf({ tools, otherTools }: PageState): Capability[] {
  return [
    ...tools
      .filter(({ isApproved }) => isApproved)
      .map(({ name, category, description, inputSchema, risk, annotations, values }): Capability => {
        const asks = risk.level === 'low' ? 'nobody' : annotations.consequentialHint ? 'page' : 'server';
        return { name, category, description, inputSchema, risk: risk.level, asks, values };
      }),
    ...otherTools.map(({ name, description, inputSchema, isReadOnly }): Capability => ({
      name,
      category: 'page',
      description,
      inputSchema,
      risk: isReadOnly ? 'low' : 'high',
      asks: isReadOnly ? 'nobody' : 'server',
    })),
  ];
}

const differ = (a: Capability, b: Capability): boolean =>
  changesFrom(contractOf(a.inputSchema, a.risk), contractOf(b.inputSchema, b.risk)).length > 0;

/** What a client has been told about one site's tools. */
export class Catalogue {
  readonly #known = new Map<string, Capability>();
  #present = new Set<string>();

  has(name: string): boolean {
    return this.#known.has(name);
  }

  /** The tools that the page had when it was last looked at. */
  get present(): Capability[] {
    return [...this.#known.values()].filter(({ name }) => this.#present.has(name));
  }

  /** Every tool that the site has offered. `absence` is the status of those that it does not offer now. */
  list(live: Capability[], absence: Availability): (Capability & { status: Availability })[] {
    const statusOf = (tool: Capability): Availability =>
      differ(this.#known.get(tool.name) ?? tool, tool) ? 'tool_changed' : 'available';
    const gone = [...this.#known.values()].filter(({ name }) => !live.some((tool) => tool.name === name));
    const listed = [
      ...live.map((tool) => ({ ...tool, status: statusOf(tool) })),
      ...gone.map((tool) => ({ ...tool, values: undefined, status: absence })),
    ];
    this.update(live);
    return listed;
  }

  /** Takes in the tools as they are now, and returns how they differ from the last time, if they do. */
  update(live: Capability[]): { added: Capability[]; changed: Capability[]; removed: string[] } | undefined {
    const added = live.filter(({ name }) => !this.#present.has(name));
    const changed = live.filter(
      (tool) => this.#present.has(tool.name) && differ(this.#known.get(tool.name) ?? tool, tool),
    );
    const removed = [...this.#present].filter((name) => !live.some((tool) => tool.name === name));
    for (const tool of live) this.#known.set(tool.name, tool);
    this.#present = new Set(live.map(({ name }) => name));
    return added.length + changed.length + removed.length > 0 ? { added, changed, removed } : undefined;
  }
}
