import type { Page } from 'playwright-core';
import type { LiveTool } from '../../inspect/probe.js';
import { LIMITS } from '../../model/limits.js';
import { goTo, look } from '../probe.js';
import { counted } from '../terminal.js';
import { callNatively, errorIn, finishCall } from './call.js';
import { faultInList } from './lists.js';
import type { Outcome } from './results.js';
import { bornAt, faultIn, sightOf } from './witness.js';

const failed = (detail: string): Outcome => ({ status: 'failed', detail });

/** The address and every control's value. */
function stateOf(page: Page): Promise<string> {
  return page.evaluate(() => {
    const controls = [...document.querySelectorAll<HTMLInputElement>('input:not([type=hidden]),select,textarea')];
    return JSON.stringify([location.href, controls.map(({ value, checked }) => [value, checked])]);
  });
}

async function checkInvalid(page: Page, { name, inputSchema }: LiveTool): Promise<Outcome | undefined> {
  const [key, { type } = { type: 'string' }] = Object.entries(inputSchema.properties)[0] ?? ['no_such_property'];
  const before = await stateOf(page);
  const answer = await callNatively(page, name, { [key]: type === 'boolean' ? 'neither' : false });
  if (answer.error?.code !== 'invalid_input') return failed(`Bad input was answered ${errorIn(answer)}`);
  return (await stateOf(page)) === before ? undefined : failed('Bad input changed the page');
}

async function checkRead(page: Page, address: URL, tool: LiveTool, input: Record<string, unknown>): Promise<Outcome> {
  const errors: string[] = [];
  const before = await sightOf(page);
  page.on('pageerror', ({ message }) => errors.push(message));
  const answer = await finishCall(page, tool.name, input);
  // A page that has loaded since brings errors of its own.
  const [error] = (await bornAt(page)) === before.bornAt ? errors : [];
  if (error !== undefined) return failed(`The page threw an error: ${error}`);
  if (answer.error?.code === 'invalid_input' && !/search|filter/.test(tool.category))
    return { status: 'skipped', detail: `No valid input is known. ${answer.error.message}` };
  if (answer.error?.code === 'auth_required')
    return { status: 'skipped', detail: 'It leads to a page that needs signing in' };
  if (answer.status !== 'succeeded') return failed(`${JSON.stringify(input)} was answered ${errorIn(answer)}`);
  if (JSON.stringify(answer).length > LIMITS.answerChars) return failed('The answer is over the cap');
  // A page that was read ahead may still be drawing.
  await look(page, 'state');
  const trial = { category: tool.category, input, before, now: await sightOf(page) };
  const fault = faultIn(answer, trial) ?? (await faultInList({ page, address, tool, answer, trial }));
  const { results, text } = answer;
  const detail = results
    ? `${counted(results.onPage, 'result')}, as on the page`
    : text
      ? 'The text is on the page'
      : 'Answered';
  return fault ? failed(fault) : { status: 'passed', detail };
}

/** Nothing but GET can leave during this check, whatever the tool does. */
async function checkWrite(page: Page, { name, annotations }: LiveTool, input: object): Promise<Outcome> {
  const sent: string[] = [];
  let dialogs = 0;
  page.on('dialog', () => void dialogs++);
  await page.route('**/*', (route) => {
    const request = route.request();
    if (request.method() === 'GET') return route.fallback();
    if (request.isNavigationRequest() || new URL(request.url()).origin === new URL(page.url()).origin)
      sent.push(request.method());
    return route.abort();
  });
  const before = await stateOf(page);
  const answer = await callNatively(page, name, input);
  if (sent.length > 0) return failed(`It tried to send a ${sent[0]} with no consent`);
  if (answer.error?.code === 'invalid_input')
    return { status: 'skipped', detail: `No valid input is known. ${answer.error.message}` };
  if (!annotations.consequentialHint)
    return answer.status === 'prepared'
      ? { status: 'passed', detail: 'Filled in, and not submitted' }
      : failed(errorIn(answer));
  if (answer.status !== 'declined' || dialogs !== 1)
    return failed(`Expected one dialog and declined, but got ${dialogs} and ${errorIn(answer)}`);
  return (await stateOf(page)) === before
    ? { status: 'passed', detail: 'Asked, and sent nothing when dismissed' }
    : failed('The form was not restored');
}

/** Tries a tool with an invalid and a valid input, in a page of its own. */
export async function verifyTool(page: Page, address: URL, name: string): Promise<Outcome> {
  page.on('dialog', (dialog) => void dialog.dismiss().catch(() => undefined));
  await goTo(page, address.href);
  const tool = (await look(page, 'state')).tools.find((each) => each.name === name);
  if (!tool) return failed('It was not offered on a second visit');
  const refusal = await checkInvalid(page, tool);
  if (refusal || !tool.sample)
    return refusal ?? { status: 'skipped', detail: 'Bad input was refused; the page has nothing to try it on' };
  return tool.risk.level === 'low' ? checkRead(page, address, tool, tool.sample) : checkWrite(page, tool, tool.sample);
}
