import { create, fromDocument, query } from '../dom/node.js';
import type { Settings } from '../model/settings.js';
import { lazily } from './chunks.js';
import { findContext, installTrialTokens, type ModelContext } from './context.js';

const loadPolyfill = lazily(() =>
  globalThis.originAgentCluster === false ? import('./polyfill-unkeyed.js') : import('./polyfill.js'),
);

export function advertiseManifest([href]: string[]): void {
  if (href && !query(document, 'link[rel~=webmcp i]'))
    fromDocument(document, 'head').append(Object.assign(create('link'), { rel: 'webmcp', href }));
}

/** The page's own context if it has one, or else a polyfill's, if the settings allow that. */
export async function obtainContext({ originTrial, polyfill }: Settings): Promise<ModelContext | undefined> {
  installTrialTokens(originTrial);
  if (findContext() || !polyfill) return findContext();
  if (!isSecureContext) throw new Error('WebMCP needs a secure origin: serve this page over HTTPS or from localhost.');
  const { install } = await loadPolyfill();
  if (!findContext()) install();
  return findContext();
}
