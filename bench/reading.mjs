// Facts and article text on saved pages, scored by the corpus's own scorer, and how reading time grows with a page.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SHARED } from '../test/apps/support/apps.mjs';
import { agentFor } from '../test/support/browser.mjs';
import { html, serve } from '../test/support/site.mjs';
import { median, rounded, scriptTasks, totalMs } from './trace.mjs';

const SECTIONS = [200, 2000];
const RUNS = 3;

const section = (
  id,
) => `<section><h2>Part ${id}</h2><p>A paragraph about part ${id}, with <a href="/p/${id}">a link</a> and a price of €${id}.50 in it.</p>
  <ul><li>One<li>Two</ul><table><tr><th>Key<th>Value<tr><td>Size<td>${id}</table><details><summary>More</summary><pre>id: ${id}</pre></details></section>`;

async function score(set) {
  const { stdout } = await promisify(execFile)(`${SHARED}/tools/reading-eval.mjs`, [set]);
  const lines = stdout.trim().split('\n');
  const totals = JSON.parse(lines.pop());
  console.log(`Misses in ${set}:\n${lines.join('\n')}`);
  return Object.entries(totals).map(([figure, value]) => ({ set, figure, value: JSON.stringify(value) }));
}

async function time(browser, count) {
  const site = await serve({
    '/': html(`<main><h1>A long page</h1>${Array.from({ length: count }, (_, id) => section(id)).join('')}</main>`),
  });
  const page = await browser.newPage();
  await page.goto(site.url);
  const read = () => agentFor(page, { native: true }).send('read_page');
  await read();
  const runs = [];
  while (runs.length < RUNS) runs.push(await scriptTasks(browser, page, read));
  await page.close();
  await site.close();
  const set = `${count} sections`;
  return [
    { set, figure: 'read_page, ms', value: rounded(median(runs.map(totalMs))) },
    {
      set,
      figure: 'longest task, ms',
      value: rounded(median(runs.map((tasks) => Math.max(...tasks.map(({ ms }) => ms))))),
    },
  ];
}

export async function measure(browser) {
  const rows = [];
  for (const count of SECTIONS) rows.push(...(await time(browser, count)));
  return [...rows, ...(await score('products')), ...(await score('articles'))];
}
