import { nextTask } from './steps.js';

/** A hidden tab runs a timer that another timer has set only once a minute. The message breaks that chain. */
export async function pause(ms: number): Promise<void> {
  await nextTask();
  await new Promise((resolve) => setTimeout(resolve, ms));
}
