import type { InputSchema, PropertySchema } from '../model/schema.js';
import { toolOf } from '../tools/built-in.js';
import { isBuiltIn, withOpenNote } from '../tools/definitions.js';
import type { Descriptor } from '../tools/descriptor.js';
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

const namesOf = ({ description, inputSchema }: Descriptor): string =>
  description + Object.keys(inputSchema.properties).join();

/** The schema that holds on any page, for a tool whose properties differ by page. */
function openSchemaOf(descriptor: Descriptor): InputSchema | undefined {
  const schema = descriptor.isBuiltIn ? toolOf(descriptor)?.inputSchema : undefined;
  return schema?.additionalProperties ? schema : undefined;
}

/** It outlasts its scan, and so keeps none of the page. */
interface Kept extends Omit<Descriptor, 'element' | 'finding'> {
  path: string;
}

/** What is registered over the life of a document: built-in tools stay, and their schemas settle down. */
export class Toolset {
  #current = new Map<string, Kept>();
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
    const isOutdated = (descriptor: Descriptor): boolean => {
      const old = this.#current.get(descriptor.name);
      return (
        old !== undefined &&
        serialized(old) !== serialized(descriptor) &&
        !(
          (old.path === path || namesOf(old) === namesOf(descriptor)) &&
          covers(old.inputSchema, descriptor.inputSchema)
        )
      );
    };
    this.#isOpen ||=
      this.#changes >= TYPED_CHANGES &&
      offered.some((descriptor) => openSchemaOf(descriptor) && isOutdated(descriptor));

    const next = new Map(isClosed ? [] : [...this.#current].filter(([, kept]) => kept.isBuiltIn));
    for (const descriptor of offered) {
      const old = next.get(descriptor.name);
      const isExtra = descriptor.isBuiltIn && !isBuiltIn(descriptor.name);
      if (!old && isExtra && this.#changes >= EXTRA_TOOL_CHANGES) continue;
      const replaces =
        !old || !descriptor.isBuiltIn || (openSchemaOf(descriptor) && !this.#isOpen && isOutdated(descriptor));
      const { element, finding, ...lasting } = descriptor;
      if (replaces) next.set(descriptor.name, { ...lasting, path });
    }
    for (const [name, descriptor] of this.#isOpen ? next : []) {
      const inputSchema = openSchemaOf(descriptor);
      if (inputSchema && !descriptor.inputSchema.additionalProperties)
        next.set(name, { ...descriptor, inputSchema, description: withOpenNote(descriptor.description), path });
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
