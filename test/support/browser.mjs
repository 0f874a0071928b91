import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../dist/lib/src/cli/find-browser.js';

export const WEBMCP_FLAG = '--enable-features=WebMCP';

const SHELL = '/usr/bin/chromium-headless-shell';

/** The same Chromium without its windows and toolbars, which takes a quarter off a test's cost. */
export const lightBrowser = () => (existsSync(SHELL) ? SHELL : findBrowser());

export function launch({ native = true, args = [], ...options } = {}) {
  return chromium.launch({
    executablePath: findBrowser(),
    args: [...(native ? [WEBMCP_FLAG] : []), ...args],
    ...options,
  });
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Polls until `check` gives something truthy, and resolves to that. */
export async function until(check, what = String(check), timeout = 20_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(25)) {
    const result = await Promise.resolve()
      .then(check)
      .catch(() => undefined);
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** Lists and calls a page's tools as an agent would. `said` collects everything that the agent was told. */
export function agentFor(page, { native = true } = {}) {
  const said = [];
  const list = () =>
    page.evaluate(async () =>
      ((await document.modelContext?.getTools()) ?? []).map(
        ({ name, title, description, inputSchema, annotations }) => ({
          name,
          title,
          description,
          inputSchema: typeof inputSchema === 'string' ? JSON.parse(inputSchema) : inputSchema,
          annotations,
        }),
      ),
    );
  const throughPolyfill = (name, input) =>
    page.evaluate(
      async ([name, input]) => {
        const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
        return document.modelContext.executeTool(tool, input);
      },
      [name, input],
    );

  const has = async (name) => (await list()).some((tool) => tool.name === name);
  /** Starts the engine, as an agent's first call would, and says whether its first scan is done. */
  const isScanned = () =>
    page.evaluate(() => {
      const waiting = document[Symbol.for('wcc-capabilities.waiting')];
      waiting?.wake();
      return !waiting && !(document[Symbol.for('wcc-capabilities.runtime')]?.toolSetChanges < 0);
    });

  const agent = {
    said,
    list,
    /** The tools by name, once the page is scanned and `name` is among them. */
    async tools(name = 'describe_page') {
      const tools = await until(async () => {
        const found = (await isScanned()) && (await list());
        return found.some((tool) => tool.name === name) && found;
      }, `the tool ${name}`);
      said.push(JSON.stringify(tools));
      return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    },
    /** Waits until `name` can be called. A tool that the tag has registered is called with no engine, as agents do. */
    async find(name) {
      if (!(await has(name).catch(() => false))) await agent.tools(name);
    },
    /** One call, and nothing after it. */
    async send(name, input = {}) {
      await agent.find(name);
      const output = await (native ? page.webmcp.callTool(name, input) : throughPolyfill(name, input));
      const answer = typeof output === 'string' ? JSON.parse(output) : output;
      said.push(JSON.stringify(answer), JSON.stringify(await list().catch(() => [])));
      return answer;
    },
    /** One call, then a wait for the tab to arrive if the call has sent it somewhere. */
    async call(name, input) {
      await agent.find(name);
      const born = () => page.evaluate(() => performance.timeOrigin);
      const before = await born();
      const answer = await agent.send(name, input);
      const isLeaving = () =>
        page.evaluate(() =>
          document[Symbol.for('wcc-capabilities.runtime')]?.runs.at(-1)?.steps.includes('Left for the destination'),
        );
      if (await isLeaving().catch(() => true)) {
        await until(async () => (await born()) !== before, 'the tab to arrive', 20_000);
        await page.waitForLoadState();
      }
      return answer;
    },
    /** A call, and the read that a `pending` answer asks for. */
    async finish(name, input) {
      const answer = await agent.call(name, input);
      return answer.status === 'pending' ? agent.call(/read_(page|results)/.exec(answer.message)[0]) : answer;
    },
  };
  return agent;
}
