import { attribute, byTag, hasAttribute } from '../dom/node.js';
import type { Answer } from '../model/answer.js';
import { serializable, toJson } from '../model/json.js';
import type { OtherTool } from '../model/report.js';
import { messageOf } from '../model/text.js';
import type { Descriptor } from '../tools/descriptor.js';
import { CALLER_SIGNAL, type ModelContext, type OpenTools } from './context.js';

export type Execute = (tool: string, input: unknown, signal?: AbortSignal) => Promise<Answer>;

interface Entry {
  name: string;
  contract: string;
  ending: AbortController;
}

/** Everything that a client is told about a tool but its name, as one text to compare or measure. */
export const serialized = ({ description, inputSchema, annotations }: Descriptor): string =>
  toJson([description, inputSchema, annotations]);

export function declaredTools(): OtherTool[] {
  return byTag(document, 'form')
    .filter((form) => hasAttribute(form, 'toolname'))
    .map((form) => ({
      name: attribute(form, 'toolname'),
      description: attribute(form, 'tooldescription'),
    }));
}

/** Keeps the browser's list of our tools in step with ours, touching only what differs. */
export class Registry {
  readonly #entries = new Map<string, Entry>();
  /** Names that have been ours. A context that ignores the signal still holds them. */
  readonly #used = new Set<string>();
  #listed: OtherTool[] = [];
  #prefix = '';
  #isClosed = false;
  #coming: string[] = [];

  constructor(
    private readonly context: ModelContext,
    private readonly execute: Execute,
    private readonly warn: (message: string) => void,
    /** Ours replace these in one change, once no call is using them. */
    private openTools?: OpenTools,
  ) {}

  nameOf(tool: string): string | undefined {
    return this.#entries.get(tool)?.name ?? (this.#coming.includes(tool) ? this.#prefix + tool : undefined);
  }

  get otherTools(): OtherTool[] {
    const all = [
      ...this.#listed.filter(
        ({ name }) => !this.#used.has(name) && ![...this.#entries.values()].some((entry) => entry.name === name),
      ),
      ...declaredTools(),
    ];
    return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
  }

  /** With `onlyAdd`, nothing is unregistered, because that makes a polyfill lose the answer of a call in progress. */
  async sync(descriptors: Descriptor[], prefix: string, onlyAdd: boolean): Promise<void> {
    const wanted = new Map(descriptors.map((descriptor) => [descriptor.name, serialized(descriptor)]));
    for (const [tool, { contract, ending }] of onlyAdd ? [] : this.#entries) {
      if (wanted.get(tool) === contract && prefix === this.#prefix) continue;
      ending.abort();
      this.#entries.delete(tool);
    }
    if (!onlyAdd || this.#entries.size === 0) this.#prefix = prefix;
    this.#coming = this.openTools && onlyAdd ? [...wanted.keys()] : [];
    if (this.openTools && onlyAdd) return;
    for (const name of this.openTools?.names ?? []) this.#used.add(name);
    this.openTools = void this.openTools?.ending.abort();
    await Promise.all(
      descriptors.filter(({ name }) => !this.#entries.has(name)).map((descriptor) => this.#register(descriptor)),
    );
  }

  /** Resolves to whether other scripts' tools have changed. */
  async refreshOthers(): Promise<boolean> {
    const before = JSON.stringify(this.otherTools);
    const tools = await Promise.resolve(this.openTools ? [] : this.context.getTools?.()).catch(() => undefined);
    this.#listed = (tools ?? []).map(({ name, description }) => ({ name, description }));
    return JSON.stringify(this.otherTools) !== before;
  }

  close(): void {
    this.#isClosed = true;
    for (const { ending } of this.#entries.values()) ending.abort();
    this.#entries.clear();
  }

  async #register(descriptor: Descriptor): Promise<void> {
    const { name: tool, description, inputSchema, annotations } = descriptor;
    const declared = declaredTools().map(({ name }) => name);
    let failure: unknown;
    for (const name of [this.#prefix + tool, `page_${this.#prefix}${tool}`].filter(
      (each) => !declared.includes(each),
    )) {
      if (this.#isClosed) return;
      const entry = { name, contract: serialized(descriptor), ending: new AbortController() };
      this.#entries.set(tool, entry);
      try {
        const execute = (input: unknown, options?: { signal?: AbortSignal }): Promise<Answer> =>
          this.execute(tool, input, options?.signal ?? this.context[CALLER_SIGNAL]?.()).then(serializable);
        await this.context.registerTool(
          { name, description, inputSchema: serializable(inputSchema), annotations, execute },
          { signal: entry.ending.signal },
        );
        return void this.#used.add(name);
      } catch (error) {
        if (this.#used.has(name) || entry.ending.signal.aborted) return;
        this.#entries.delete(tool);
        failure = error;
      }
    }
    this.warn(`The browser did not register the tools: ${messageOf(failure)}`);
  }
}
