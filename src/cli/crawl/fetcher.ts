import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import { Agent, fetch, type Response } from 'undici';
import { VERSION } from '../../model/version.js';
import type { Target } from '../target.js';
import type { Pace } from './pace.js';

const TIMEOUT_MS = 30_000;

/** Gets a site's files as the browser's visitor, but as streams, which the browser cannot give. */
export class Fetcher {
  readonly #agent: Agent;

  constructor(
    private readonly context: BrowserContext,
    private readonly target: Target,
    private readonly pace: Pace,
    insecure = false,
  ) {
    this.#agent = new Agent({ connect: { rejectUnauthorized: !insecure } });
  }

  async get(url: URL): Promise<Response> {
    const { credentials } = this.target;
    const cookies = (await this.context.cookies(url.href)).map(({ name, value }) => `${name}=${value}`);
    const headers = {
      'user-agent': `wcc-capabilities/${VERSION}`,
      ...(cookies.length > 0 && { cookie: cookies.join('; ') }),
      ...(credentials?.origin === url.origin && {
        authorization: `Basic ${Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64')}`,
      }),
    };
    for (let tries = 1; ; tries++) {
      const response = await fetch(url, { headers, dispatcher: this.#agent, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const waitMs = this.pace.waitAfter(response.status, response.headers.get('retry-after'), tries);
      if (waitMs === undefined) return response;
      await response.body?.cancel();
      await sleep(waitMs);
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
