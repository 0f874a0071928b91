// `wcc.js`. Every visitor pays for this file, so it only decides whether and when to load the rest.
import { defineElements } from '../../components/elements.js';
import { deputise, equipWith, waitingHosts } from '../../components/host.js';
import { whenParsed } from '../dom/ready.js';
import type { Engine, Waiter, WaitingPart } from '../loader/lent.js';
import { installStandIn } from '../loader/stand-in.js';
import { allows, asksToWait, given, listed, script, starter } from '../loader/tag.js';
import { isOn } from '../model/settings.js';
import { addTrialToken, advertiseManifest, findContext, type ModelContext } from '../webmcp/context.js';

/** The build gives these the files' names. */
declare const ENGINE_FILE: string, NATIVE_FILE: string, POLYFILL_FILE: string;

const RETRY_MS = [1000, 5000];

const start = starter(ENGINE_FILE, ({ boot, equip }: Engine) => {
  equipWith(equip);
  defineElements();
  return boot(script);
});

const wake = (attempt = 0): Promise<unknown> =>
  start().catch((error: unknown) => {
    const delay = RETRY_MS[attempt];
    if (delay) setTimeout(() => void wake(attempt + 1), delay);
    else console.warn(error);
  });

function waitForAgent(native: ModelContext | undefined): void {
  const context: ModelContext =
    native ?? installStandIn((...use) => loadWaiter().then((waiter) => waiter.use?.(...use)));
  const loadWaiter: () => Promise<Waiter> = starter(native ? NATIVE_FILE : POLYFILL_FILE, ({ wait }: WaitingPart) =>
    wait({ given, listed, allows, hosts: waitingHosts, start, wake }, context),
  );
  const notice = (): void =>
    void loadWaiter().then(
      (waiter) => (asksToWait() ? waiter.review?.() : wake()),
      () => wake(),
    );
  deputise({ wake, notice });
  defineElements();
  advertiseManifest(given('manifest'));
  notice();
}

void whenParsed().then(() => {
  new Set(listed('origin-trial')).forEach(addTrialToken);
  const context = findContext();
  const isUsable = context || allows('polyfill');
  if (isUsable && asksToWait()) waitForAgent(context);
  else if (context || given('inspect').some(isOn)) void wake();
  else if (isUsable)
    (globalThis.requestIdleCallback ?? ((run: () => void) => setTimeout(run)))(() => void wake(), { timeout: 1000 });
});
