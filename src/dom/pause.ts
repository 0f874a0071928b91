import { nextTask } from './steps.js';

/**
 * Resolves to the time at which it was due. On a busy page the clock runs ahead of that, while the page's own timers
 * still wait for their turn, so a wait for the page goes by this time and not by the clock.
 */
export async function pause(ms: number): Promise<number> {
  // A hidden tab runs a timer that another timer has set only once a minute. The message breaks that chain.
  await nextTask();
  const dueAt = performance.now() + ms;
  await new Promise((resolve) => setTimeout(resolve, ms));
  return dueAt;
}
