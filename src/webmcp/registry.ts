import { attribute, inDocument } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import { serializable, toJson } from '../model/json.js';
import type { OtherTool } from '../model/report.js';
import type { Listing } from '../tools/definitions.js';
import { CALLER_SIGNAL, type ModelContext, type ToolRegistration } from './context.js';

export type Execute = (tool: string, input: unknown, signal?: AbortSignal) => Promise<Answer>;

interface Entry {
  name: string;
  contract: string;
  ending: AbortController;
  /** How many of its calls are under way. Unregistering it would make a polyfill lose their answers. */
  calls: number;
}

/** Clients and polyfills need a moment to deliver an answer. */
const DELIVERY_MS = 30;

/** Everything that a client is told about a tool but its name, as one text to compare or measure. */
export const serialized = ({ description, inputSchema, annotations }: Listing): string =>
  toJson([description, inputSchema, annotations]);

export const declaredTools = (): OtherTool[] =>
  inDocument('form[toolname]').map((form) => ({
    name: attribute(form, 'toolname'),
    description: attribute(form, 'tooldescription'),
  }));

/** Keeps a context's list of our tools in step with ours, touching only what differs. */
export class Registry {
  /** Names that have been ours. A context that ignores the signal still holds them. */
  readonly #used = new Set<string>();
  readonly #entries = new Map<string, Entry>();
  #syncAgain: (() => unknown) | undefined;

  constructor(
    readonly context: ModelContext,
    /** The script tag's, until the runtime takes over. */
    public execute: Execute,
  ) {}

  isOurs(name: string): boolean {
    return this.#used.has(name) || [...this.#entries.values()].some((entry) => entry.name === name);
  }

  nameOf(tool: string): string | undefined {
    return this.#entries.get(tool)?.name;
  }

  /** Resolves to the errors with which the browser refused tools. */
  async sync(wanted: Listing[], prefix: string): Promise<unknown[]> {
    this.#syncAgain = () => this.sync(wanted, prefix);
    const contractOf = (listing: Listing): string => prefix + listing.name + serialized(listing);
    const contracts = wanted.map(contractOf);
    for (const [tool, { contract, ending, calls }] of this.#entries) {
      if (calls > 0 || contracts.includes(contract)) continue;
      ending.abort();
      this.#entries.delete(tool);
    }
    const missing = wanted.filter(({ name }) => !this.#entries.has(name));
    return (await Promise.all(missing.map((tool) => this.#register(tool, prefix, contractOf(tool))))).filter(Boolean);
  }

  /** Where the page has a tool of that name, ours becomes `page_name`. */
  async #register(listing: Listing, prefix: string, contract: string): Promise<unknown> {
    const { name: tool, title, description, inputSchema, annotations } = listing;
    let refusal: unknown;
    for (const name of [prefix + tool, `page_${prefix}${tool}`]) {
      if (declaredTools().some((declared) => declared.name === name)) continue;
      const entry = { name, contract, ending: new AbortController(), calls: 0 };
      const execute: ToolRegistration['execute'] = (input, options) => {
        entry.calls++;
        return this.execute(tool, input, options?.signal ?? this.context[CALLER_SIGNAL]?.())
          .then(serializable)
          .finally(() => setTimeout(() => (entry.calls--, this.#syncAgain?.()), DELIVERY_MS));
      };
      this.#entries.set(tool, entry);
      try {
        await this.context.registerTool(
          { name, title, description, inputSchema: serializable(inputSchema), annotations, execute },
          { signal: entry.ending.signal },
        );
        return void this.#used.add(name);
      } catch (error) {
        if (this.#used.has(name) || entry.ending.signal.aborted) return;
        this.#entries.delete(tool);
        refusal = error;
      }
    }
    return refusal;
  }
}
