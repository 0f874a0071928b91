// What only an owner's element needs. A page with just the script tag never loads it.
import type { Draft } from '../classify/offer.js';
import { addOptIns } from '../classify/opt-ins.js';
import { lacksWords } from '../lexicon/match.js';
import type { OptIn } from '../model/opt-in.js';
import type { Report } from '../model/report.js';
import { reportOf } from './report.js';
import type { Runtime } from './runtime.js';
import { learnOtherScripts } from './words.js';

export { describeWrite } from '../tools/describe-write.js';

/** A report reads every link, and the runtime may be another copy's, so the scan may not know that words are lacking. */
function catchUpOnWords(runtime: Runtime): void {
  if (!lacksWords()) return;
  learnOtherScripts().then(
    () => runtime.rescan(),
    () => undefined,
  );
}

export function optIn(runtime: Runtime, draft: Draft, optIns: OptIn[]): void {
  addOptIns(draft, optIns);
  catchUpOnWords(runtime);
}

export function report(runtime: Runtime): Report {
  const made = reportOf(runtime);
  catchUpOnWords(runtime);
  return made;
}
