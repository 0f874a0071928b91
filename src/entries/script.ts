// `wcc.js`. Every visitor pays for this file, so it only decides whether and when to load the engine.
import { whenParsed } from '../dom/ready.js';
import { isOn, split } from '../model/settings.js';
import { findContext, installTrialTokens } from '../webmcp/context.js';

/** Replaced at build time with the engine chunk's file name. */
declare const ENGINE_FILE: string;

const RETRY_MS = [1000, 5000];

const all = (selector: string): Element[] => [...Document.prototype.querySelectorAll.call(document, selector)];

// A script that is loaded as a module is not told which one it is.
const script = (Reflect.get(Document.prototype, 'currentScript', document) ??
  all('script[src*="wcc.js"]')[0]) as HTMLScriptElement;

const engine = script.src.replace(/[^/]*([?#].*)?$/, '') + ENGINE_FILE;

function load(attempt = 0): void {
  (import(engine) as Promise<typeof import('./engine.js')>)
    .then(({ boot }) => boot(script))
    .catch((error: unknown) => {
      const delay = RETRY_MS[attempt];
      if (delay) setTimeout(() => load(attempt + 1), delay);
      else console.warn(`wcc-capabilities: ${engine} did not load. ${String(error)}`);
    });
}

void whenParsed().then(() => {
  const given = (name: string): string[] =>
    [
      script.getAttribute(`data-${name}`),
      ...all('wcc-capabilities').map((element) => element.getAttribute(name)),
    ].filter((value) => value !== null);
  installTrialTokens(split(given('origin-trial')));
  if (findContext() || given('inspect').some(isOn)) load();
  else if (given('polyfill').every(isOn))
    (globalThis.requestIdleCallback ?? ((run: () => void) => setTimeout(run)))(() => load(), { timeout: 1000 });
});
