import type { Page } from 'playwright-core';
import type { Answer } from '../../model/answer.js';
import { arriving, followUp, look } from '../probe.js';

const CALL_MS = 40_000;

export const errorIn = ({ status, error, message }: Answer): string =>
  `${status}: ${error ? `${error.code}, ${error.message}` : (message ?? '')}`;

/** Calls a tool through the browser's own API, as an agent does. */
export async function callNatively(page: Page, name: string, input: object): Promise<Answer> {
  await look(page, 'state');
  const output: unknown = await arriving(page, () => page.webmcp.callTool(name, input, { timeout: CALL_MS }));
  return (typeof output === 'string' ? JSON.parse(output) : output) as Answer;
}

/** A call, and the reads that its answer asks for. */
export async function finishCall(page: Page, name: string, input: object): Promise<Answer> {
  return followUp(await callNatively(page, name, input), (reader) => callNatively(page, reader, {}));
}
