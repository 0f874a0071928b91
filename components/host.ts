// The elements may be defined long before the engine comes, so what they do is in controllers, which the engine adds.
import type { ReactiveController } from 'lit';
import type { SharedRuntime } from '../src/runtime/shared.js';

/** A server has no `HTMLElement`, and importing an element there must not throw. */
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** Gives an element its controllers. */
export type Equip = (host: Host) => void;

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

/** A `ReactiveControllerHost`. Lit's own would cost every visitor 3 KB, and these elements render nothing. */
export class Host extends BaseElement {
  /** @internal The runtime that the element has joined. */
  runtime: SharedRuntime | undefined;
  readonly #controllers = new Set<ReactiveController>();
  #isLive = false;

  /** @internal */
  addController(controller: ReactiveController): void {
    this.#controllers.add(controller);
    if (this.#isLive) controller.hostConnected?.();
  }

  /** @internal */
  removeController(controller: ReactiveController): void {
    this.#controllers.delete(controller);
  }

  /** @internal With nothing to render, an update is made at once. */
  requestUpdate(): void {
    this.#tell('hostUpdate');
  }

  /** @internal */
  get updateComplete(): Promise<boolean> {
    return Promise.resolve(true);
  }

  /** @internal Runs `work` now, or once the engine has come. */
  protected withRuntime<Result>(
    work: (runtime: SharedRuntime) => Result,
  ): Result | Promise<Result | undefined> | undefined {
    const run = (): Result | undefined => this.runtime && work(this.runtime);
    return deputy ? deputy.wake().then(run) : run();
  }

  connectedCallback(): void {
    if (!equip) waitingHosts.add(this);
    else if (this.#controllers.size === 0) equip(this);
    this.#isLive = Boolean(equip);
    this.#tell('hostConnected');
  }

  disconnectedCallback(): void {
    waitingHosts.delete(this);
    this.#isLive = false;
    this.#tell('hostDisconnected');
  }

  attributeChangedCallback(): void {
    this.requestUpdate();
  }

  #tell(event: keyof ReactiveController): void {
    deputy?.notice();
    for (const controller of this.#controllers) controller[event]?.();
  }
}
