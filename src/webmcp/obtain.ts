import { lazily } from '../dom/chunks.js';
import type { Settings } from '../model/settings.js';
import { addTrialTokens, findContext, INSECURE, STAND_IN, type ModelContext } from './context.js';
import { findStandIn, removeStandIn } from './stand-in.js';

// MCP-B's polyfill refuses to run where the page shares its agent cluster, as in Firefox on an ordinary site.
const loadPolyfill = lazily(() =>
  globalThis.originAgentCluster === false ? import('./polyfill-w3c.js') : import('./polyfill.js'),
);

/** A polyfill installs only where there is no context. The stand-in then stays in front until the tools are there. */
function installBehindStandIn(install: () => void): void {
  const place = findStandIn() && Object.getOwnPropertyDescriptor(document, 'modelContext');
  removeStandIn();
  install();
  if (place) Object.defineProperty(document, 'modelContext', place);
}

/** The page's own context if it has one, or else a polyfill's, if the settings allow that. */
export async function obtainContext({ originTrial, polyfill }: Settings): Promise<ModelContext | undefined> {
  addTrialTokens(originTrial);
  if (!findContext() && polyfill) {
    if (!isSecureContext) throw new Error(INSECURE);
    const { install } = await loadPolyfill();
    if (!findContext()) installBehindStandIn(install);
  }
  const context = findContext();
  if (context) findStandIn()?.[STAND_IN](context);
  return context;
}
