// Main-thread time from load to the end of the first scan, against Playwright's snapshot of the same page.
import { startApp } from '../test/apps/support/apps.mjs';
import { sleep } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { HOSTILE, listing } from './pages.mjs';
import { heapBytes, median, rounded, scriptTasks, totalMs } from './trace.mjs';

function addScript(source) {
  const script = Object.assign(document.createElement('script'), { src: source });
  script.dataset.load = 'eager';
  document.head.append(script);
  return new Promise((resolve) => addEventListener('wcc-change', () => setTimeout(resolve, 300), { once: true }));
}

/** One cold run. The page has finished loading first, so that its own work is not in the trace. */
async function measureOnce(browser, url, script, takesSnapshot) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await page.goto(url);
  await sleep(300);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const heapBefore = await heapBytes(session);
  const ours = (await scriptTasks(browser, page, () => page.evaluate(addScript, script))).filter(
    ({ isOurs }) => isOurs,
  );
  const heap = (await heapBytes(session)) - heapBefore;
  // Playwright installs its helpers at first use, which is not the snapshot's cost.
  await page.locator('body').count();
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const start = await busy();
  // On some of the hostile pages, a snapshot takes minutes.
  const snapshot = takesSnapshot
    ? await page
        .ariaSnapshot({ timeout: 120_000 })
        .then(busy)
        .then((end) => end - start)
    : NaN;
  await page.close();
  return { ours: totalMs(ours), longest: Math.max(...ours.map(({ ms }) => ms)), heap, snapshot };
}

export async function measure(browser) {
  const bodies = { '500 cards': listing(500), '5,000 cards': listing(5000), ...HOSTILE };
  const site = await serve(
    Object.fromEntries(Object.values(bodies).map((body, index) => [`/${index}`, html(body, { head: '' })])),
  );
  const manual = await startApp('sphinx');
  const urls = Object.keys(bodies)
    .map((name, index) => [name, `${site.url}/${index}`])
    .toSpliced(2, 0, ['genindex-all.html', `${manual.url}/genindex-all.html`]);
  const rows = [];
  for (const [page, url] of urls) {
    const runs = [];
    while (runs.length < (rows.length === 0 ? 7 : page in HOSTILE ? 1 : 3))
      runs.push(await measureOnce(browser, url, `${site.url}/wcc/wcc.js`, !(page in HOSTILE)));
    const of = (key) => median(runs.map((run) => run[key]));
    rows.push({
      page,
      'ours, ms': rounded(of('ours')),
      'snapshot, ms': rounded(of('snapshot')) || '',
      ratio: rounded(of('ours') / of('snapshot'), 3) || '',
      'longest task, ms': rounded(of('longest')),
      'heap, KB': Math.round(of('heap') / 1024),
    });
  }
  await Promise.all([site.close(), manual.stop()]);
  return rows;
}
