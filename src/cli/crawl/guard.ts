import type { BrowserContext, Request } from 'playwright-core';
import { intentOf, type Intent } from '../../act/gate/intent.js';
import { parseAddress } from '../../dom/address.js';
import { closePage } from '../probe.js';

/** What a request says that it is for. A worker's has no page, so it is judged as its own host's. */
export function intentOfRequest(request: Request): Intent {
  const url = new URL(request.url());
  const outgoing = { method: request.method().toLowerCase(), url, body: request.postData() ?? '', isBeacon: false };
  return intentOf(outgoing, [], new URL('/', parseAddress(request.headers().referer ?? '') ?? url));
}

/** A page may draw itself by POSTs that are GraphQL queries, or are named as searches. */
export const isEvidentRead = (intent: Intent): boolean =>
  intent.method === 'post' &&
  intent.saysRead &&
  !(intent.saysChange || intent.saysMeasure || intent.isMutation || intent.saysPersonal || intent.saysRecord);

const onlyReads = (request: Request): boolean =>
  request.method() === 'GET' ||
  (/^(fetch|xhr)$/.test(request.resourceType()) && isEvidentRead(intentOfRequest(request)));

/** Stops every request that may write, including those that the pages' own scripts make. Resolves to a way to lift that. */
export async function allowOnlyReads(context: BrowserContext): Promise<() => Promise<void>> {
  let isLifted = false;
  await context.route('**/*', (route) =>
    onlyReads(route.request()) ? route.fallback() : route.abort('blockedbyclient'),
  );
  // A socket's route cannot be removed.
  await context.routeWebSocket(/./, (socket) => (isLifted ? socket.connectToServer() : socket.close()));
  // What a page sends as it closes is not routed, so it is stopped at the source.
  const script = await context.addInitScript(() => {
    navigator.sendBeacon = () => false;
    const send = fetch;
    window.fetch = (input, init) => send(input, init?.keepalive ? { ...init, keepalive: false } : init);
  });
  return async () => {
    // Windows that the pages opened must not outlast the guard.
    await Promise.all(context.pages().map(closePage));
    isLifted = true;
    await Promise.all([context.unrouteAll(), script.dispose()]);
  };
}
