import type { InputSchema, PropertySchema } from '../model/schema.js';
import type { Descriptor } from '../tools/descriptors.js';
import { serialized } from '../webmcp/registry.js';

// One client turns all tools off after ten changes of the tool set, so changes are spent with care.
const TYPED_CHANGES = 3;
const EXTRA_TOOL_CHANGES = 5;

/** Whether a registered schema still admits everything that a newer one does, as after a facet has narrowed. */
function covers(registered: InputSchema, newer: InputSchema): boolean {
  return Object.entries(newer.properties).every(([name, property]) => {
    const old = Object.hasOwn(registered.properties, name) ? registered.properties[name] : undefined;
    const choices = (schema: PropertySchema): string[] => schema.enum ?? schema.items?.enum ?? [];
    const rest = (schema: PropertySchema): string => JSON.stringify({ ...schema, enum: undefined, items: undefined });
    return (
      old &&
      rest(old) === rest(property) &&
      (choices(old).length === 0 || choices(property).every((choice) => choices(old).includes(choice)))
    );
  });
}

function opened(descriptor: Descriptor): Descriptor {
  const isSearch = descriptor.kind === 'search';
  const inputSchema: InputSchema = {
    type: 'object',
    properties: isSearch ? { query: { type: 'string' } } : {},
    ...(isSearch && { required: ['query'] }),
    additionalProperties: true,
  };
  return {
    ...descriptor,
    inputSchema,
    description: `${descriptor.description} Its properties differ by page; describe_page lists them.`,
  };
}

/** What is registered over the life of a document: built-in tools stay, and their schemas settle down. */
export class Toolset {
  #current = new Map<string, Descriptor & { path: string }>();
  #changes = -1;
  #isOpen = false;

  get changes(): number {
    return this.#changes;
  }

  get(name: string): Descriptor | undefined {
    return this.#current.get(name);
  }

  /** Ends a built-in tool, which would otherwise stay. */
  withdraw(name: string): void {
    this.#current.delete(name);
  }

  clear(): void {
    this.#current.clear();
  }

  /** Takes in what the page offers now, and returns what should be registered. */
  update(offered: Descriptor[], path: string, isClosed: boolean): Descriptor[] {
    const isFirst = this.#changes < 0;
    const isVariable = ({ kind, isBuiltIn }: Descriptor): boolean =>
      isBuiltIn && (kind === 'search' || kind === 'filter');
    const isOutdated = (descriptor: Descriptor): boolean => {
      const old = this.#current.get(descriptor.name);
      return (
        old !== undefined &&
        serialized(old) !== serialized(descriptor) &&
        !(old.path === path && covers(old.inputSchema, descriptor.inputSchema))
      );
    };
    this.#isOpen ||=
      this.#changes >= TYPED_CHANGES && offered.some((descriptor) => isVariable(descriptor) && isOutdated(descriptor));

    const next = new Map(isClosed ? [] : [...this.#current].filter(([, { isBuiltIn }]) => isBuiltIn));
    for (const descriptor of offered) {
      const old = next.get(descriptor.name);
      const isExtra = descriptor.isBuiltIn && descriptor.name.startsWith('search_');
      if (!old && isExtra && this.#changes >= EXTRA_TOOL_CHANGES) continue;
      // The menu is only a hint, and is worth a change just to replace an empty one.
      const gainsMenu =
        descriptor.name === 'navigate' && this.#changes < TYPED_CHANGES && old && !serialized(old).includes('such as');
      const replaces =
        !old ||
        !descriptor.isBuiltIn ||
        gainsMenu ||
        (isVariable(descriptor) && !this.#isOpen && isOutdated(descriptor));
      if (replaces) next.set(descriptor.name, { ...descriptor, path, element: undefined });
    }
    for (const [name, descriptor] of this.#isOpen ? next : []) {
      if (isVariable(descriptor) && !descriptor.inputSchema.additionalProperties)
        next.set(name, { ...opened(descriptor), path });
    }
    const summary = (tools: Map<string, Descriptor>): string =>
      [...tools]
        .map(([name, descriptor]) => name + serialized(descriptor))
        .sort()
        .join();
    if (isFirst || summary(next) !== summary(this.#current)) this.#changes++;
    this.#current = next;
    return [...next.values()];
  }
}
