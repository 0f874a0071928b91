import { lazily } from '../../src/dom/chunks.js';
import type { Controller } from '../host.js';
import type { OptInStore } from './context.js';

const loadContext = lazily(() => import('./context.js'));

/** Each `<wcc-capabilities>` on the page. */
export const providers = new Map<HTMLElement, OptInStore>();

const unequipped = new Map<HTMLElement, Controller>();

/** Few pages have a `<wcc-tool>`, so its code loads when one comes. After a failure, the next scan tries again. */
export async function whenToolsAreEquipped(): Promise<void> {
  if (unequipped.size === 0) return;
  const { consume } = await loadContext();
  for (const [host, controller] of unequipped) {
    Object.assign(controller, consume(host, providers));
    if (host.isConnected) controller.hostConnected?.();
  }
  unequipped.clear();
}

export function equipTool(host: HTMLElement): Controller {
  const controller = {};
  unequipped.set(host, controller);
  whenToolsAreEquipped().catch(() => undefined);
  return controller;
}
