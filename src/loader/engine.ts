// Loading the engine, which a visitor with no agent never needs.
import { equipWith, type Equip } from '../../components/host.js';
import { whenParsed } from '../dom/ready.js';
import type { Options } from '../model/settings.js';
import type { SharedRuntime } from '../runtime/shared.js';
import { tagOptions } from './tag.js';

export interface EngineModule {
  boot(options: Options): SharedRuntime;
  equip: Equip;
}

export interface Engine {
  /** For an agent that waits: rejects if the engine fails or hangs. One that comes after all is used. */
  inTime(): Promise<SharedRuntime>;
  /** For when nobody is there to be told of a failure: tries again by itself, and never rejects. */
  wake(): Promise<SharedRuntime | void>;
}

export const UNLOADED = 'The engine did not load, so nothing was done. Try again.';

const PATIENCE_MS = 6000;
const RETRY_MS = [1000, 5000];

export function engineFrom(load: () => Promise<EngineModule>): Engine {
  let started: Promise<SharedRuntime> | undefined;
  const start = (): Promise<SharedRuntime> =>
    (started ??= load().then(
      async ({ boot, equip }) => {
        // The first tools are registered by then, and need not wait for a scan.
        await whenParsed();
        equipWith(equip);
        return boot(tagOptions);
      },
      (error: unknown) => {
        started = undefined;
        throw error;
      },
    ));
  const wake = (attempt = 0): Promise<SharedRuntime | void> =>
    start().catch((error: unknown) => {
      const delay = RETRY_MS[attempt];
      if (delay) setTimeout(() => void wake(attempt + 1), delay);
      else console.warn(error);
    });
  return {
    wake: () => wake(),
    inTime: () =>
      new Promise((resolve, reject) => {
        const fail = (cause?: unknown): void => reject(new Error(UNLOADED, { cause }));
        setTimeout(fail, PATIENCE_MS);
        start().then(resolve, fail);
      }),
  };
}
