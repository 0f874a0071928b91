import { fromDocument } from '../../dom/node.js';
import { EarlyAnswer, refused } from '../../model/answer.js';
import { toJson } from '../../model/json.js';
import type { Memory } from '../../model/memory.js';
import { escaped, shorten, tidy } from '../../model/text.js';
import { stopIfAborted, type Call } from '../call.js';

/** Browsers cut a dialog's text at about 2,000 characters, and what is cut has not been shown. */
const MOST_CHARS = 1800;
const MOST_LINES = 28;
const MOST_DISMISSALS = 3;
const DISMISSAL_MS = 60_000;

const declined = (message: string): EarlyAnswer =>
  new EarlyAnswer({ status: 'declined', message: `${message} Nothing was sent.` });

/** A value on one line. Breaks, invisible characters and long gaps are spelt out, so it cannot fake another line. */
export function quote(value: unknown): string {
  return (toJson(value) ?? 'null').replace(/(?<=\s\s)\s|[^\S ]|[\p{C}\u115f\u1160\u2800\u3164\uffa0]/gu, escaped);
}

export interface Question {
  action: string;
  /** Where it goes, if that is known. */
  destination?: string;
  /** Labels and values. */
  values: [string, unknown][];
}

function wordingOf({ action, destination, values }: Question): string {
  const lines = values.map(([label, value]) => `${shorten(tidy(label), 40)}: ${quote(value)}`);
  return [
    `An agent asks to: ${shorten(tidy(action), 120)}`,
    ...(destination ? [`Sends to: ${destination}`] : []),
    '',
    ...lines,
    '',
    'Press OK to allow it.',
  ].join('\n');
}

export function fitsDialog(question: Question): boolean {
  return wordingOf(question).length <= MOST_CHARS && question.values.length <= MOST_LINES - 5;
}

/** Throws unless the browser's own dialog can be shown now. */
export function requireDialog({ memory, step }: Call): void {
  const obstacle = obstacleToAsking(memory);
  if (!obstacle) return;
  step(obstacle);
  throw declined(`${obstacle}.`);
}

function obstacleToAsking(memory: Memory): string | undefined {
  const recent = memory.get().dismissals.filter((at) => Date.now() - at < DISMISSAL_MS);
  if (recent.length >= MOST_DISMISSALS)
    return 'The visitor has dismissed several requests, so they are not asked again for a minute';
  if (fromDocument(document, 'visibilityState') !== 'visible')
    return 'The tab is hidden, so the visitor cannot be asked';
  // A bound function also prints as native code, but has no name.
  const isNative =
    typeof confirm === 'function' &&
    /^function confirm\(\) \{\s*\[native code\]\s*\}$/.test(Function.prototype.toString.call(confirm));
  return isNative ? undefined : "The page has replaced the browser's dialog, so the visitor cannot be asked";
}

/** Returns only if the dialog was accepted. A blocked dialog counts as dismissed. */
export function ask(call: Call, question: Question): void {
  stopIfAborted(call);
  requireDialog(call);
  if (!fitsDialog(question))
    throw refused(
      'invalid_input',
      `The values are too long to show in the confirmation dialog, which holds ${MOST_CHARS} characters.`,
    );
  const isAccepted = confirm(wordingOf(question));
  // The time that the visitor took must not stop what they have allowed.
  call.restartDeadline();
  call.step(isAccepted ? 'The dialog was accepted' : 'The dialog was dismissed');
  call.memory.update({
    ...(isAccepted && { wroteAt: Date.now() }),
    dismissals: isAccepted ? [] : [...call.memory.get().dismissals, Date.now()].slice(-MOST_DISMISSALS),
  });
  if (!isAccepted) throw declined('The dialog was dismissed.');
}
