// What the script costs a page that is left open: quiet, busy, or changing routes.
import { agentFor, sleep } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { busyTable, listing } from './pages.mjs';
import { heapBytes, rounded, scriptTasks, totalMs } from './trace.mjs';

async function shareOfThread(browser, url, seconds) {
  const page = await browser.newPage();
  await page.goto(url);
  await agentFor(page).tools();
  await sleep(2000);
  const began = performance.now();
  const tasks = (await scriptTasks(browser, page, () => sleep(seconds * 1000))).filter(({ isOurs }) => isOurs);
  await page.close();
  const longest = rounded(Math.max(0, ...tasks.map(({ ms }) => ms)));
  return `${rounded((totalMs(tasks) / Math.min(performance.now() - began, seconds * 1000)) * 100, 2)}% in ${tasks.length} tasks, the longest ${longest} ms`;
}

async function changeRoutes([count, markup]) {
  for (let route = 0; route < count; route++) {
    history.pushState(null, '', `/route/${history.length}-${route}`);
    document.body.innerHTML = markup;
    await document[Symbol.for('wcc-capabilities.runtime')].rescan();
  }
}

async function retention(browser, url) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  const state = async () => {
    await sleep(500);
    const heap = Math.round((await heapBytes(session)) / 1024);
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
    return `${heap} KB, ${nodes} nodes, ${jsEventListeners} listeners`;
  };
  await page.goto(url);
  // Playwright's own helpers add listeners, which belong in the baseline.
  await page.addScriptTag({ content: '0' }).then((handle) => handle.dispose());
  const rows = [{ measure: 'An empty page, before the script', value: await state() }];
  await page.addScriptTag({ url: '/wcc/wcc.js' }).then((handle) => handle.dispose());
  await agentFor(page).tools();
  for (const total of [200, 400]) {
    await page.evaluate(changeRoutes, [200, listing(50)]);
    rows.push({ measure: `After ${total} route changes`, value: await state() });
  }
  await page.evaluate(() => {
    document[Symbol.for('wcc-capabilities.runtime')].stop();
    document.body.replaceChildren();
  });
  rows.push({ measure: 'After stop(), with the page emptied', value: await state() });
  await page.close();
  return rows;
}

export async function measure(browser) {
  const site = await serve({
    '/quiet': html(listing(500)),
    '/busy': html(busyTable(10_000)),
    '/empty': html('', { head: '' }),
  });
  const rows = [
    { measure: 'A quiet page, for 5 s', value: await shareOfThread(browser, `${site.url}/quiet`, 5) },
    {
      measure: '10,000 rows redrawn ten times a second, for 60 s',
      value: await shareOfThread(browser, `${site.url}/busy`, 60),
    },
    ...(await retention(browser, `${site.url}/empty`)),
  ];
  await site.close();
  return rows;
}
