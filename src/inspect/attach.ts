// Gives the probe a runtime: the site's own, or else one of this version.
import { fromDocument, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { hasOwnScript, runsScripts } from '../dom/scripts.js';
import { RUNTIME_KEY } from '../model/keys.js';
import { join } from '../runtime/join.js';
import { anyRuntime, runningRuntime } from '../runtime/shared.js';
import { waitingTag } from '../runtime/waiting.js';

const CALM_MS = 300;
const IDLE_MS = 1000;
const SHELL_MS = 3000;
const OWN_SCRIPT_MS = 3000;

/** Waits until the page's scripts have drawn something and stopped. */
async function untilCalm(): Promise<void> {
  if (!runsScripts(document)) return;
  // A page may put off loading a part, such as its search, until the browser is idle.
  // With nobody at it, Chromium may not count as idle before it has drawn another frame.
  requestAnimationFrame(() => undefined);
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: IDLE_MS }));
  const began = performance.now();
  let changedAt = began;
  const observer = new MutationObserver(() => (changedAt = performance.now()));
  observer.observe(document, { childList: true, subtree: true });
  const isShell = (): boolean => (fromDocument(document, 'body')?.innerText ?? rawText(document)).trim().length < 40;
  for (let now = began; now - began < SHELL_MS && (now - changedAt < CALM_MS || isShell());) now = await pause(50);
  observer.disconnect();
}

/** Resolves to whether the site has a runtime of its own. */
export async function attach(defineElements: () => Promise<unknown>): Promise<boolean> {
  await untilCalm();
  const isComing = (): boolean => hasOwnScript(document) && !anyRuntime() && !waitingTag();
  for (let waited = 0; isComing() && waited < OWN_SCRIPT_MS; waited += 50) await pause(50);
  await waitingTag()?.wake();
  if (runningRuntime()) return true;

  // A runtime of another version cannot be shared. Ours takes its place, under the options and opt-ins that it was given.
  const other = anyRuntime();
  const hasOther = other !== undefined && !other.isStopped;
  if (hasOther) await other.rescan();
  const { options, optIns } = hasOther ? other.basis : { options: [{}], optIns: [] };
  other?.stop();
  Reflect.deleteProperty(document, Symbol.for(RUNTIME_KEY));
  await defineElements();
  for (const each of options)
    join({ options: () => each, optIns: () => (each === options[0] ? optIns : []), showInspector: () => undefined });
  return hasOther;
}
