import { lazily } from '../dom/chunks.js';
import { attribute, queryAll } from '../dom/node.js';
import type { Settings } from '../model/settings.js';
import { addTrialToken, findContext, STAND_IN, type ModelContext } from './context.js';

const loadPolyfill = lazily(() =>
  globalThis.originAgentCluster === false ? import('./polyfill-unkeyed.js') : import('./polyfill.js'),
);

export const trialTokensInPage = (): string[] =>
  queryAll(document, 'meta[http-equiv=origin-trial i]').map((meta) => attribute(meta, 'content'));

/** A polyfill installs only where there is no context. The stand-in then stays in front until the tools are there. */
function installBehindStandIn(install: () => void): void {
  const place = Object.getOwnPropertyDescriptor(document, 'modelContext');
  const isStandIn = (place?.value as ModelContext | undefined)?.[STAND_IN];
  if (isStandIn) Reflect.deleteProperty(document, 'modelContext');
  install();
  if (place && isStandIn) Object.defineProperty(document, 'modelContext', place);
}

/** The page's own context if it has one, or else a polyfill's, if the settings allow that. */
export async function obtainContext({ originTrial, polyfill }: Settings): Promise<ModelContext | undefined> {
  const installed = trialTokensInPage();
  for (const token of originTrial) if (!installed.includes(token)) addTrialToken(token);
  if (findContext() || !polyfill) return findContext();
  if (!isSecureContext) throw new Error('WebMCP needs a secure origin: serve this page over HTTPS or from localhost.');
  const { install } = await loadPolyfill();
  if (!findContext()) installBehindStandIn(install);
  return findContext();
}
