import type { Page } from 'playwright-core';
import type { LiveTool } from '../../inspect/probe.js';
import type { Answer } from '../../model/answer.js';
import { LIMITS } from '../../model/limits.js';
import { arriving, followUp, goTo, look } from '../probe.js';
import { counted } from '../terminal.js';
import type { Outcome } from './results.js';
import { faultIn, sightOf } from './witness.js';

const CALL_MS = 40_000;

const failed = (detail: string): Outcome => ({ status: 'failed', detail });
const errorIn = ({ status, error, message }: Answer): string =>
  `${status}: ${error ? `${error.code}, ${error.message}` : (message ?? '')}`;

/** Calls a tool through the browser's own API, as an agent does. */
async function callNatively(page: Page, name: string, input: object): Promise<Answer> {
  await look(page, 'state');
  const output: unknown = await arriving(page, () => page.webmcp.callTool(name, input, { timeout: CALL_MS }));
  return (typeof output === 'string' ? JSON.parse(output) : output) as Answer;
}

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

async function checkRead(page: Page, tool: LiveTool, input: Record<string, unknown>): Promise<Outcome> {
  const before = await sightOf(page);
  const answer = await followUp(await callNatively(page, tool.name, input), (reader) => callNatively(page, reader, {}));
  if (answer.error?.code === 'invalid_input' && !/search|filter/.test(tool.category))
    return { status: 'skipped', detail: `No valid input is known. ${answer.error.message}` };
  if (answer.error?.code === 'auth_required')
    return { status: 'skipped', detail: 'It leads to a page that needs signing in' };
  if (answer.status !== 'succeeded') return failed(`${JSON.stringify(input)} was answered ${errorIn(answer)}`);
  if (JSON.stringify(answer).length > LIMITS.answerChars) return failed('The answer is over the cap');
  // A page that was read ahead may still be drawing.
  await look(page, 'state');
  const fault = faultIn(answer, { category: tool.category, input, before, now: await sightOf(page) });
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
  return tool.risk.level === 'low' ? checkRead(page, tool, tool.sample) : checkWrite(page, tool, tool.sample);
}
