import { fromDocument } from '../dom/node.js';
import { runsScripts } from '../dom/settings.js';
import { watchActivity } from './activity.js';
import type { Call } from './call.js';
import { settle, type Settled } from './settle.js';
import { takeSnapshot, type Snapshot } from './snapshot.js';

/** A page this young may still be about to render. */
const YOUNG_MS = 5000;
const YOUNG_PATIENCE_MS = 2500;
const PATIENCE_MS = 300;

/** For the readers: waits until the page has something to read and has stopped changing. */
export async function awaitPage(call: Call, isReady: (snapshot: Snapshot) => boolean): Promise<Settled> {
  const start = await takeSnapshot(call);
  if (start.offer.closed) return { snapshot: start, isLoading: false };
  const watching = new AbortController();
  const activity = watchActivity(start.offer.page.inventory.roots, watching.signal);
  const isYoung = performance.now() < YOUNG_MS || fromDocument(document, 'readyState') !== 'complete';
  try {
    return await settle(call, activity, start, {
      isMet: isReady,
      patience: isYoung && runsScripts(document) ? YOUNG_PATIENCE_MS : PATIENCE_MS,
    });
  } finally {
    watching.abort();
  }
}
