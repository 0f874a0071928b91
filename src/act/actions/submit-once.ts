// Submitting a form that the visitor has allowed, and what is observed of it.
import type { Page } from '../../detect/page.js';
import { attribute, isConnected } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { MARKUP } from '../../lexicon/markup.js';
import { EarlyAnswer, type Answer } from '../../model/answer.js';
import type { WriteForm } from '../../offer/writes.js';
import { placeFor } from '../answers.js';
import { targetChanged } from '../fill/fill.js';
import { submit } from '../fill/submit.js';
import type { Aim } from '../gate/aim.js';
import { actionAddress, type Load } from '../gate/loads.js';
import { isOpen, type Outcome, type Reply } from '../judge/outcome.js';
import type { Stage } from '../stage.js';
import { look } from '../witness/look.js';
import { pending } from '../witness/pending.js';
import { repliesToWrite } from '../witness/replies.js';
import { identityOfForm, judgeWrite, newNotices, standingNotices, submissionOf } from '../witness/submission.js';

/** How things stood when the visitor was asked. */
interface Before {
  entries: [string, unknown][];
  form: Element;
  /** The fields that held text. */
  filled: Element[];
  action: URL;
  standing: string[];
  /** The replies to what has been sent since. */
  replies(): Reply[];
}

const PATIENCE_MS = 2500;
/** How long a write's request may stay open before its outcome counts as unknown. */
const LONGEST_WRITE_MS = 30_000;
const POLL_MS = 300;

const givenUp = (replies: Reply[]): Reply[] => replies.map((reply) => (isOpen(reply) ? { status: 'cut' } : reply));

/** A submit handler can still change what is sent after the dialog has closed. */
function isAsShown({ url, body, form }: Load, { entries, action }: Before): boolean {
  if (!form) return true;
  const sent = body ?? url.searchParams;
  const text = (value: unknown): string => (typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '');
  const isKept = ([name, value]: [string, unknown]): boolean =>
    !text(value) ||
    MARKUP.tokenKey.test(name) ||
    !sent.has(name) ||
    sent.getAll(name).some((each) => text(each) === text(value));
  return url.origin + url.pathname === action.origin + action.pathname && entries.every(isKept);
}

function judgeInPlace({ call }: Stage, before: Before, page: Page, replies: Reply[]): Outcome {
  const isThere =
    isConnected(before.form) ||
    page.inventory.forms.some((form) => identityOfForm(form) === identityOfForm(before.form));
  // A form that has been emptied for its next use may well say that its fields are required.
  const isEmptied =
    before.filled.length > 0 && before.filled.every((field) => (field as HTMLInputElement).value === '');
  const isAtForm = isThere && !isEmptied;
  return judgeWrite(call.memory, call.run, { kind: 'write', replies, isAtForm, ...newNotices(page, before.standing) });
}

/** A request that outlasts the call is watched on, so that its run is settled whether or not a reader comes. */
function watchOn(stage: Stage, before: Before, tool: string): void {
  const { call } = stage;
  const deadline = performance.now() + LONGEST_WRITE_MS;
  const isAwaiting = (): boolean => before.replies().some(isOpen) && performance.now() < deadline;
  const judge = (page: Page): Outcome => judgeInPlace(stage, before, page, givenUp(before.replies()));
  call.tab.pending = { isAwaiting, submission: (page) => submissionOf(tool, judge(page)) };
  void (async () => {
    while (isAwaiting() && !call.lifetime.aborted) await pause(POLL_MS);
    await pause(POLL_MS);
    if (!call.lifetime.aborted) judge((await look(call)).page);
  })();
}

function leave(stage: Stage, before: Before, load: Load, tool: string): Answer {
  const { call } = stage;
  if (!isAsShown(load, before)) throw targetChanged();
  // Where a script has sent the write and then moves on, its request is the write, and not the load.
  const replies = load.form
    ? undefined
    : givenUp(before.replies()).map(({ status, isProof, isSignIn }) => ({ status, isProof, isSignIn }));
  const submitted = { tool, run: call.run, standing: before.standing, form: identityOfForm(before.form), replies };
  stage.leaveFor(load, { submitted }, () => {
    const verdict = judgeWrite(call.memory, call.run, { kind: 'write', replies: replies ?? [] });
    call.tab.pending = { isAwaiting: () => false, submission: () => submissionOf(tool, verdict) };
  });
  return pending(call, 'read_page', 'It is being submitted. Do not submit it again.');
}

async function observe(stage: Stage, before: Before): Promise<Answer> {
  const { call, gate } = stage;
  const tool = call.registeredName(call.tool) ?? call.tool;
  const isAwaiting = (): boolean => before.replies().some(isOpen);
  const { snapshot } = await stage.settle({
    isMet: ({ offer }) => before.replies().length > 0 || newNotices(offer.page, before.standing).errors.length > 0,
    isAwaiting,
    // Leaving would cut off a request that is still on its way.
    isInterrupted: () => stage.isInterrupted && !isAwaiting(),
    patience: PATIENCE_MS,
  });
  const load = gate.held.at(-1);
  if (load) return leave(stage, before, load, tool);
  const { page } = snapshot.offer;
  const verdict = judgeInPlace(stage, before, page, before.replies());
  if (verdict.status !== 'pending') return { ...verdict, ...placeFor(call, page).head };
  watchOn(stage, before, tool);
  return pending(call, 'read_page', 'It was sent, and the server has not answered yet. Do not submit it again.');
}

/** Submits a form that the visitor has allowed with these entries, and says what came of it. */
export async function submitOnce(
  stage: Stage,
  page: Page,
  aim: Aim,
  { form, button, properties }: WriteForm,
  entries: Before['entries'],
): Promise<Answer> {
  const { call, gate } = stage;
  const action = actionAddress(form.element, button?.element);
  const filled = properties.map(({ field }) => field).filter(({ type, value }) => type === 'text' && value);
  const texts = filled.map(({ value }) => String(value));
  const earlier = gate.traffic.exchanges.length;
  const before: Before = {
    entries,
    form: form.element,
    filled: filled.map(({ element }) => element),
    action,
    standing: standingNotices(call.memory, page),
    replies: () =>
      repliesToWrite(
        gate.traffic.exchanges.slice(earlier),
        attribute(form.element, 'action') ? action : undefined,
        texts.length > 0,
      ),
  };
  stage.stopIfOver();
  stage.aimAt({ ...aim, trust: 'confirmed', form: form.element });
  gate.expect(texts);
  try {
    await submit(stage, form.element, button?.element);
    return await observe(stage, before);
  } catch (error) {
    // Once the page's own script may have sent it, nothing can promise that it has not happened.
    const mayBeSent = before.replies().length > 0 || (call.signal.aborted && gate.held.length === 0);
    if (!(error instanceof EarlyAnswer && mayBeSent)) throw error;
    return judgeWrite(call.memory, call.run, { kind: 'write', replies: [] });
  }
}
