// The elements may be defined long before the engine comes, so what they do is a controller, which the engine supplies.
import type { ReactiveController } from 'lit';
import type { SharedRuntime } from '../src/runtime/shared.js';

/** A server has no `HTMLElement`, and importing an element there must not throw. */
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

export interface Controller extends ReactiveController {
  /** The runtime that the element has joined. */
  runtime?: SharedRuntime;
}

export type Equip = (host: HTMLElement) => Controller;

/** What stands for the engine until it comes. */
export interface Deputy {
  /** Loads the engine. It never rejects. */
  wake(): Promise<unknown>;
  /** An element has come, gone or changed. */
  notice(): void;
}

/** The elements on the page that wait for the engine. */
export const waitingHosts = new Set<Host>();

let equip: Equip | undefined;
let deputy: Deputy | undefined;

export function deputise(given: Deputy): void {
  deputy = given;
}

export function equipWith(given: Equip): void {
  [equip, deputy] = [given, undefined];
  for (const host of waitingHosts) host.connectedCallback();
  waitingHosts.clear();
}

/** Lit's own base class would cost 3 KB, and these elements render nothing. */
export class Host extends BaseElement {
  #controller: Controller | undefined;

  /** @internal */
  protected get runtime(): SharedRuntime | undefined {
    return this.#controller?.runtime;
  }

  /** @internal Runs `work` now, or once the engine has come. */
  protected withRuntime<Result>(
    work: (runtime: SharedRuntime) => Result,
  ): Result | Promise<Result | undefined> | undefined {
    const run = (): Result | undefined => this.runtime && work(this.runtime);
    return deputy ? deputy.wake().then(run) : run();
  }

  connectedCallback(): void {
    this.#controller ??= equip?.(this);
    if (!equip) waitingHosts.add(this);
    this.#tell('hostConnected');
  }

  disconnectedCallback(): void {
    waitingHosts.delete(this);
    this.#tell('hostDisconnected');
  }

  attributeChangedCallback(): void {
    this.#tell('hostUpdate');
  }

  #tell(event: keyof ReactiveController): void {
    deputy?.notice();
    this.#controller?.[event]?.();
  }
}
