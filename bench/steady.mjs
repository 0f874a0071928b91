// What the script costs a page that is left open: quiet, busy, or changing routes.
import { agentFor, sleep } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { busyTable, listing } from './pages.mjs';
import { dataBytes, heapBytes, rounded, scriptTasks, totalMs } from './trace.mjs';

const ROUNDS = 4;

const longestOf = (tasks) => rounded(Math.max(0, ...tasks.map(({ ms }) => ms)));

async function shareOfThread(browser, url, seconds) {
  const page = await browser.newPage();
  await page.goto(url);
  await agentFor(page).tools();
  await sleep(2000);
  const began = performance.now();
  const tasks = (await scriptTasks(browser, page, () => sleep(seconds * 1000))).filter(({ isOurs }) => isOurs);
  await page.close();
  return `${rounded((totalMs(tasks) / Math.min(performance.now() - began, seconds * 1000)) * 100, 2)}% in ${tasks.length} tasks, the longest ${longestOf(tasks)} ms`;
}

async function costOfCall(browser, url, tool) {
  const page = await browser.newPage();
  await page.goto(url);
  const agent = agentFor(page);
  await agent.tools();
  const tasks = (await scriptTasks(browser, page, () => agent.send(tool))).filter(({ isOurs }) => isOurs);
  await page.close();
  return `${Math.round(totalMs(tasks))} ms in ${tasks.length} tasks, the longest ${longestOf(tasks)} ms`;
}

/** The page's own history grows with each route, so the same steps are taken with and without the script. */
async function retention(browser, url) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  const run = (expression) => session.send('Runtime.evaluate', { expression, awaitPromise: true, replMode: true });
  const states = [];
  const record = async () => {
    await sleep(500);
    const heap = Math.round((await heapBytes(session)) / 1024);
    const data = Math.round((await dataBytes(session)) / 1024);
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
    states.push({ heap, data, nodes, listeners: jsEventListeners });
  };
  await page.goto(url);
  await sleep(500);
  await run(`var runtime = document[Symbol.for('wcc-capabilities.runtime')], route = 0`);
  for (let round = 0; round < ROUNDS; round++) {
    await run(`for (let left = 200; left > 0; left--) {
      history.pushState(null, '', '/route/' + route++);
      document.body.innerHTML = ${JSON.stringify(listing(50))};
      await (runtime?.rescan() ?? new Promise(requestAnimationFrame));
      await new Promise((resolve) => setTimeout(resolve, 50));
    }`);
    await record();
  }
  await run('runtime?.stop(); document.body.replaceChildren()');
  await record();
  await page.close();
  return states;
}

async function retained(browser, site) {
  const without = await retention(browser, `${site.url}/bare`);
  return (await retention(browser, `${site.url}/empty`)).map((state, index) => {
    const ours = (key) => state[key] - without[index][key];
    return {
      measure: index < ROUNDS ? `After ${200 * (index + 1)} route changes` : 'After stop(), with the page emptied',
      value: `${ours('data')} KB of data (${ours('heap')} KB with code), ${ours('nodes')} nodes, ${ours('listeners')} listeners`,
    };
  });
}

export async function measure(browser) {
  const site = await serve({
    '/quiet': html(listing(500)),
    '/long': html(listing(5000)),
    '/busy': html(busyTable(10_000)),
    '/empty': html('', { settings: 'data-load="eager"' }),
    '/bare': html('', { head: '<script></script>' }),
  });
  const rows = [
    { measure: 'A quiet page, for 5 s', value: await shareOfThread(browser, `${site.url}/quiet`, 5) },
    {
      measure: '10,000 rows redrawn ten times a second, for 60 s',
      value: await shareOfThread(browser, `${site.url}/busy`, 60),
    },
    ...(await retained(browser, site)),
  ];
  for (const tool of ['read_results', 'read_page', 'describe_page'])
    rows.push({ measure: `${tool} on 5,000 cards`, value: await costOfCall(browser, `${site.url}/long`, tool) });
  await site.close();
  return rows;
}
