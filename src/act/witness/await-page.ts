import { fromDocument } from '../../dom/node.js';
import { runsScripts } from '../../dom/scripts.js';
import { perTab, type Call } from '../call.js';
import { watchActivity, watchRequests } from './activity.js';
import { settle, type Settled } from './settle.js';
import { wordsOf, type Snapshot } from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';

/** A page this young may still be about to render. */
const YOUNG_MS = 5000;
const YOUNG_PATIENCE_MS = 2500;
const PATIENCE_MS = 300;
const QUIET_MS = 400;
/** Beside real content, a spinner on an idle page is more likely a fixture than a promise of more. */
const SPINNER_BESIDE_CONTENT_MS = 1500;
const CONTENT_CHARS = 500;

/** The page's content when a sign of being busy last outlasted a whole wait with nothing happening. */
const stallOf = perTab((): { at?: string } => ({}));

const contentOf = (snapshot: Snapshot): string => snapshot.results + wordsOf(snapshot);

function trustInBusySign(call: Call, start: Snapshot): number {
  if (!runsScripts(document) || stallOf(call).at === contentOf(start)) return 0;
  const hasContent =
    (start.offer.page.list?.isClear && start.listing.items.length > 0) || start.text.length > CONTENT_CHARS;
  return start.listing.isBusy && hasContent ? SPINNER_BESIDE_CONTENT_MS : Infinity;
}

/** For the readers: waits until the page has something to read and has stopped changing. */
export async function awaitPage(call: Call, isReady: (snapshot: Snapshot) => boolean): Promise<Settled> {
  const start = await takeSnapshot(call);
  const isYoung = performance.now() < YOUNG_MS || fromDocument(document, 'readyState') !== 'complete';
  const isAtRest =
    call.quietMs() > QUIET_MS && !call.tab.pending && !start.listing.isBusy && (isReady(start) || !isYoung);
  if (start.offer.closed || isAtRest) return { snapshot: start, isLoading: false };
  const watching = new AbortController();
  const activity = watchActivity(start.offer.page.inventory.roots, watchRequests(watching.signal), watching.signal);
  const patience = isYoung && runsScripts(document) ? YOUNG_PATIENCE_MS : PATIENCE_MS;
  const expectation = {
    isMet: isReady,
    isAwaiting: call.tab.pending?.isAwaiting,
    patience,
    trustsBusyMs: trustInBusySign(call, start),
  };
  const settled = await settle(call, activity, start, expectation).finally(() => watching.abort());
  if (settled.isLoading && contentOf(settled.snapshot) === contentOf(start)) stallOf(call).at = contentOf(start);
  return settled;
}
