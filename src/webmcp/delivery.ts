import { pause } from '../dom/pause.js';
import { nextTask } from '../dom/steps.js';
import { findContext } from './context.js';

/** With no pause between answering and leaving, clients lose answers. */
const LEAST_MS = 100;
const MOST_MS = 1500;
/** The client is a process of its own, and is held up on a busy machine as the browser is. */
const CLIENT_FACTOR = 10;

/**
 * Resolves when a client should have the answer that was just given. The API sends no receipt, but the browser has
 * passed the answer on by the time it replies to a later question, and how long it takes shows how busy the machine is.
 */
export async function untilDelivered(): Promise<void> {
  await nextTask();
  const began = performance.now();
  await Promise.race([Promise.resolve(findContext()?.getTools?.()).catch(() => undefined), pause(MOST_MS)]);
  await pause(Math.min(LEAST_MS + (performance.now() - began) * CLIENT_FACTOR, MOST_MS));
}
