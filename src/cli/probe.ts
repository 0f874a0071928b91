import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Probe } from '../inspect/probe.js';
import type { Answer } from '../model/answer.js';
import { once } from '../model/collections.js';
import { PROBE_KEY, RUNTIME_KEY } from '../model/keys.js';
import { builtScript } from './package.js';

const LOAD_MS = 20_000;
const SUBRESOURCES_MS = 5000;
const CLOSE_MS = 2000;
const MOST_READS = 5;

const source = once(() => builtScript('probe'));

/** Rejects if `work` takes too long, as it does on a page whose script never yields. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result> {
  const finished = new AbortController();
  const late = sleep(ms, undefined, { signal: finished.signal }).then(() =>
    Promise.reject(new Error(`No answer in ${ms / 1000} s`)),
  );
  return Promise.race([work, late]).finally(() => finished.abort());
}

/** Closing a page in the middle of a navigation can stay pending for good. */
export const closePage = (page: Page): Promise<void> => within(CLOSE_MS, page.close()).catch(() => undefined);

/** Runs one of the probe's methods in the page, putting the probe there first if need be. */
export async function ask<Method extends keyof Probe>(
  page: Page,
  method: Method,
  ...args: Parameters<Probe[Method]>
): Promise<Awaited<ReturnType<Probe[Method]>>> {
  if (!(await page.evaluate((key) => Symbol.for(key) in document, PROBE_KEY))) {
    await page.waitForLoadState('load', { timeout: SUBRESOURCES_MS }).catch(() => undefined);
    await page.evaluate(source());
  }
  // As JSON, because pages patch the built-ins that Playwright's own transfer relies on.
  const run = async ([key, name, given]: readonly [string, string, string]): Promise<string | undefined> => {
    const probe = Reflect.get(document, Symbol.for(key)) as Record<string, (...args: unknown[]) => Promise<unknown>>;
    return JSON.stringify(await probe[name]?.(...(JSON.parse(given) as unknown[])));
  };
  return JSON.parse(
    (await page.evaluate(run, [PROBE_KEY, method, JSON.stringify(args)] as const)) ?? 'null',
  ) as Awaited<ReturnType<Probe[Method]>>;
}

/** For questions that change nothing: asks again if the page goes elsewhere in the meantime. */
export async function look<Method extends 'state' | 'observe' | 'survey' | 'measure' | 'readAll'>(
  page: Page,
  method: Method,
): Promise<Awaited<ReturnType<Probe[Method]>>> {
  for (let tries = 0; ; tries++) {
    try {
      return await within(LOAD_MS, ask(page, method, ...([] as Parameters<Probe[Method]>)));
    } catch (error) {
      if (tries === 2 || !/context was destroyed|navigat/i.test(String(error))) throw error;
    }
  }
}

export const goTo = (page: Page, url: string): ReturnType<Page['goto']> =>
  page.goto(url, { waitUntil: 'domcontentloaded', timeout: LOAD_MS });

/** Makes a call, and waits for the page load that it starts, if it starts one. */
export async function arriving<Result>(page: Page, call: () => Promise<Result>): Promise<Result> {
  const result = await call();
  const isStaying = (key: string): boolean =>
    !(Reflect.get(document, Symbol.for(key)) as { isLeaving?: boolean } | undefined)?.isLeaving;
  await page.waitForFunction(isStaying, RUNTIME_KEY, { polling: 50, timeout: LOAD_MS + 5000 });
  await page.waitForLoadState('domcontentloaded');
  return result;
}

/** Makes the reads that an answer asks for, until there is an outcome. */
export async function followUp(first: Answer, call: (name: string) => Promise<Answer>): Promise<Answer> {
  let answer = first;
  for (let reads = 0; answer.status === 'pending' && reads < MOST_READS; reads++) {
    const reader = /Call (\S+) next/.exec(answer.message ?? '')?.[1];
    if (!reader) break;
    answer = await call(reader);
  }
  return answer;
}
