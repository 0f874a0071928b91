// What the parts of the loader hand each other. Each part is a bundle of its own.
import type { Equip } from '../../components/host.js';
import type { SharedRuntime } from '../runtime/shared.js';
import type { ModelContext } from '../webmcp/context.js';

export interface Started {
  runtime: SharedRuntime;
  /** The page's context, with a polyfill installed if need be. */
  context(): Promise<ModelContext | undefined>;
}

export interface Engine {
  boot(script: Element): Started;
  equip: Equip;
}

/** What `wcc.js` lends to the part that waits. */
export interface Lent {
  /** The values that the tag and the elements give a setting. */
  given(setting: string): string[];
  /** The items of a setting that is a list. */
  listed(setting: string): string[];
  /** Whether no source turns a setting off. */
  allows(setting: string): boolean;
  /** The elements on the page. */
  hosts: Set<Element>;
  /** Loads and starts the engine, once. After a failure, the next use tries again. */
  start(): Promise<Started>;
  /** The same, where no agent is there to be told of a failure. It never rejects. */
  wake(): Promise<unknown>;
}

export interface Waiter {
  /** Called when an element has come, gone or changed. */
  review?(): void;
  /** Called with each use of the stand-in. */
  use?(method: string, given: unknown[]): Promise<unknown>;
}

export interface WaitingPart {
  wait(lent: Lent, context: ModelContext): Waiter;
}
