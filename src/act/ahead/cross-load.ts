import { attribute } from '../../dom/node.js';
import { EarlyAnswer, type Answer } from '../../model/answer.js';
import type { Asked } from '../../model/ask.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { hiddenFieldsAmong } from '../../read/place.js';
import { hiddenValueDigest } from '../../safety/redact.js';
import { dataWithoutSecrets } from '../../safety/secrets.js';
import { isDisabled } from '../../tree/roles.js';
import { stopIfAborted } from '../call.js';
import { refuseIfUnsaved } from '../fill/unsaved.js';
import type { Load } from '../gate/loads.js';
import { stopIfStaying } from '../gate/stay.js';
import type { Stage } from '../stage.js';
import { pending, readerFor } from '../witness/pending.js';
import type { Snapshot } from '../witness/snapshot.js';
import { snapshotOf, takeSnapshot } from '../witness/take-snapshot.js';
import { canReadAhead, readAhead, Unreachable } from './read-ahead.js';

/** The answer from a page that was read ahead, or undefined if its scripts have yet to render it. */
type AnswerAhead = (there: Snapshot, status: number, requested: URL) => Promise<Answer | undefined> | undefined;

const MOST_HOPS = 12;
const MOST_HIDDEN_VALUES = 100;

async function hasTurnedBusy(stage: Stage, { submitter }: Load): Promise<boolean> {
  return (
    Boolean(submitter && isDisabled(submitter)) ||
    (!stage.before.listing.isBusy && (await takeSnapshot(stage.call)).listing.isBusy)
  );
}

const firstOf = (answer: Answer | undefined): string | undefined =>
  answer?.results?.items[0]?.position === 1 ? digest(answer.results.items[0].title.slice(0, 20)) : undefined;

/** The destination may not have the form, and must still keep its hidden values out of the addresses that it shows. */
function rememberHiddenValues({ call: { memory }, before }: Stage, { url }: Load): void {
  const names = new Set(
    hiddenFieldsAmong(before.offer.page.inventory.controls).map((field) => attribute(field, 'name')),
  );
  const sent = [...url.searchParams]
    .filter(([name]) => names.has(name))
    .map(([name, value]) => hiddenValueDigest(name, value));
  memory.update({ hiddenValues: [...new Set([...sent, ...memory.get().hiddenValues])].slice(0, MOST_HIDDEN_VALUES) });
}

/** Reads a held load's destination, answers with it, and only then lets the tab go there. */
export async function crossLoad(
  stage: Stage,
  load: Load,
  asked: Asked,
  onwardFrom: ((offer: Offer) => URL | undefined) | undefined,
  answerFrom: AnswerAhead,
): Promise<Answer> {
  const { call, before } = stage;
  stopIfStaying(load);
  refuseIfUnsaved(call, before.offer);
  if (load.form) rememberHiddenValues(stage, load);
  let { url } = load;
  let answer: Answer | undefined;
  let statusAhead: number | undefined;
  try {
    for (
      let hops = 0;
      hops < MOST_HOPS && canReadAhead(call, { ...load, url }, before.offer.page.isSignedIn());
      hops++
    ) {
      const requested = url;
      const { url: reached, offer, status = 200 } = await readAhead(call, url, before.offer.page.isSignedIn());
      const onward = offer && status < 400 ? onwardFrom?.(offer) : undefined;
      [url, statusAhead] = [onward ?? reached, status];
      if (onward) continue;
      answer = offer && (await answerFrom(await snapshotOf(call, offer), status, requested));
      break;
    }
  } catch (error) {
    stage.giveWay();
    // A page that has disabled itself for the load would be stuck if we stayed. The browser's error page is worse.
    const hasPage = error instanceof EarlyAnswer && !call.signal.aborted && !(error instanceof Unreachable);
    if (hasPage && (await hasTurnedBusy(stage, load))) stage.leaveFor(load, {});
    throw error;
  }
  // The caller may have aborted, and the visitor gone on or started typing, while the destination was being read.
  stopIfAborted(call);
  stage.giveWay();
  refuseIfUnsaved(call, before.offer);
  stage.leaveFor(
    { ...load, url },
    { statusAhead, asked: answer ? undefined : dataWithoutSecrets(asked), told: firstOf(answer) },
  );
  const told = answer ?? pending(call, readerFor(asked.ask));
  if (stage.gate.stops.length > 0) call.step('Cancelled something else that the page tried to send');
  return told;
}
