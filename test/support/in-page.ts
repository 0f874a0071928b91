// Helpers for tests that run inside the browser, against its native WebMCP or a polyfill.
import { scan, start } from '../../src/entries/index.js';
// The test server compiles each module as it is asked for, which on a busy machine takes longer than a first call waits.
import '../../src/runtime/run-call.js';
import { cards, matching } from './markup.mjs';

export * from './markup.mjs';

const cleanUps = [];
let wcc;

afterEach(async () => {
  wcc?.stop();
  wcc = undefined;
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
  sessionStorage.clear();
  await until(async () => Object.keys(await tools()).length === 0);
});

export const $ = (selector) => document.querySelector(selector);
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const afterTest = (cleanUp) => cleanUps.push(cleanUp);

/** For a test of how much work a scan does. On a busy machine, the scan's time limit would end it early. */
export function stopClock() {
  const now = performance.now();
  performance.now = () => now;
  afterTest(() => delete performance.now);
}

export async function until(check) {
  for (let tries = 0; !(await check()); tries++) {
    if (tries > 600) throw new Error(`Timed out waiting for ${check}`);
    await sleep(25);
  }
}

/** Makes the markup the page's whole content, at the given address. */
export function mount(markup, address = '/shop') {
  history.replaceState(null, '', address);
  document.body.setHTMLUnsafe(markup);
  afterTest(() => document.body.replaceChildren());
}

export async function run(markup, options?) {
  mount(markup);
  wcc = start(options);
  await wcc.ready;
  return wcc;
}

/** A tool's properties without `clear`, which is ours and not the page's. */
export function pageProperties(capability) {
  return (
    capability &&
    Object.fromEntries(Object.entries(capability.inputSchema.properties).filter(([name]) => name !== 'clear'))
  );
}

export function report(markup, options?) {
  mount(markup);
  const whole = scan(options);
  return {
    ...whole,
    names: whole.capabilities.map(({ name }) => name).filter((name) => !/^(read|describe)_/.test(name)),
    codes: whole.refused.map(({ code }) => code),
    properties: (tool) => pageProperties(whole.capabilities.find(({ name }) => name === tool)),
  };
}

export async function tools() {
  const all = (await document.modelContext?.getTools()) ?? [];
  return Object.fromEntries(all.map((tool) => [tool.name, tool]));
}

export async function call(name, input = {}, options?) {
  await until(async () => (await tools())[name]);
  return JSON.parse(await document.modelContext.executeTool((await tools())[name], input, options));
}

/** Draws results into `#out`, as a page's own script would. */
export function show(names) {
  $('#out').innerHTML = cards(typeof names === 'string' ? matching(names) : names);
}

export const OUT = `<main id="out">${cards()}</main>`;
