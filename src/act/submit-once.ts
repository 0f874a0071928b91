import type { WriteForm } from '../classify/writes.js';
import { MARKUP } from '../lexicon/markup.js';
import { EarlyAnswer, type Answer } from '../model/answer.js';
import { noticesOf, type Notices } from '../read/notices.js';
import type { Page } from '../scan/page.js';
import { placeFor } from './answers.js';
import { targetChanged } from './fill.js';
import { expectArrival, pending } from './leave.js';
import { actionAddress, type Load } from './loads.js';
import { outcomeOf } from './outcome.js';
import type { Snapshot } from './snapshot.js';
import type { Stage } from './stage.js';
import { submit } from './submit.js';

/** How things stood when the visitor was asked. */
interface Before {
  entries: [string, unknown][];
  action: URL;
  notices: Notices;
}

const PATIENCE_MS = 2500;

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

const isTelling = ({ errors, confirmations }: Notices): boolean => errors.length + confirmations.length > 0;

async function observe(stage: Stage, before: Before): Promise<Answer> {
  const { call, guard, activity } = stage;
  const news = ({ offer }: Snapshot): Notices => {
    const { errors, confirmations, remarks } = noticesOf(offer.page);
    const isRepeated = activity.responses.length > 0 && activity.mutations > 0;
    return {
      errors: errors.filter((text) => isRepeated || !before.notices.errors.includes(text)),
      remarks: remarks.filter((text) => !before.notices.remarks.includes(text)),
      confirmations: confirmations.filter((text) => !before.notices.confirmations.includes(text)),
    };
  };
  const isMet = (now: Snapshot): boolean => activity.responses.length > 0 || isTelling(news(now));
  const { snapshot } = await stage.settle({ isMet, patience: PATIENCE_MS });
  const load = guard.held.at(-1);
  if (load) {
    if (!isAsShown(load, before)) throw targetChanged();
    expectArrival(call, call.registeredName(call.tool));
    stage.leaveFor(load);
    return pending(call, 'read_page', 'It is being submitted. Do not submit it again.');
  }
  const statuses = activity.responses.map((response) => response.status);
  const status = statuses.length > 0 ? Math.max(...statuses) : undefined;
  return {
    ...outcomeOf(news(snapshot), status, status !== undefined && activity.mutations > 0),
    ...placeFor(call, snapshot.offer.page).head,
  };
}

/** Submits a form that the visitor has allowed with these entries, and says what came of it. */
export async function submitOnce(
  stage: Stage,
  page: Page,
  { form, button }: WriteForm,
  entries: Before['entries'],
): Promise<Answer> {
  const before = { entries, action: actionAddress(form.element, button?.element), notices: noticesOf(page) };
  stage.guard.permit = { form: form.element, isOptedIn: true, isOnce: true };
  Object.assign(stage.activity, { responses: [], mutations: 0 });
  try {
    await submit(stage, form.element, button?.element);
    return await observe(stage, before);
  } catch (error) {
    // Once the page's own script may have sent it, an abort cannot promise that nothing happened.
    const isAborted = error instanceof EarlyAnswer && error.answer.error?.code === 'aborted';
    if (isAborted && stage.guard.held.length === 0)
      return outcomeOf({ errors: [], confirmations: [], remarks: [] }, undefined, false);
    throw error;
  }
}
