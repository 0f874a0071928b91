// How long an agent waits for a call on a page that answers at once.
import { agentFor, sleep } from '../test/support/browser.mjs';
import { card, cards, matching, NAMES } from '../test/support/markup.mjs';
import { html, serve } from '../test/support/site.mjs';

const RUNS = 9;
const PAGE = `<main><h1>Lamps, teapots and baskets</h1><input type="search" aria-label="Search">
  <label>Colour <select><option value="">Any<option>Amber<option>Olive</select></label>
  <div id="out">${cards(NAMES.slice(0, 6))}</div><nav class="pagination"><button>Previous</button><button>Next</button></nav></main>
  <script>
    const NAMES = ${JSON.stringify(NAMES)}, card = ${card}, cards = ${cards}, $ = (selector) => document.querySelector(selector);
    const load = async (query) => (out.innerHTML = cards(await (await fetch('/rows?' + query)).json()));
    $('input').oninput = ({ target }) => load('q=' + target.value);
    $('select').onchange = ({ target }) => load('q=' + target.value);
    document.querySelectorAll('button').forEach((button, at) => (button.onclick = () => load('page=' + (at + 1))));
  </script>`;

const CALLS = {
  read_page: () => ({}),
  read_results: () => ({}),
  go_to_page: (run) => ({ page: run % 2 ? 'previous' : 'next' }),
  filter: (run) => ({ colour: run % 2 ? 'Olive' : 'Amber' }),
  search: (run) => ({ query: run % 2 ? 'lamp' : 'teapot' }),
};

export async function measure(browser) {
  const rows = ({ query }) => ({
    body: JSON.stringify(
      matching(query.get('q'))
        .slice(query.get('page') === '2' ? 6 : 0)
        .slice(0, 6),
    ),
  });
  const site = await serve({ '/': html(PAGE), '/rows': rows });
  const table = [];
  for (const [tool, inputOf] of Object.entries(CALLS)) {
    const page = await browser.newPage();
    await page.goto(site.url);
    await agentFor(page).call('describe_page');
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      await sleep(800);
      const began = performance.now();
      const answer = await page.webmcp.callTool(tool, inputOf(run));
      times.push(performance.now() - began);
      if (!JSON.stringify(answer).includes('succeeded')) throw new Error(`${tool}: ${JSON.stringify(answer)}`);
    }
    table.push({ tool, 'median ms': Math.round(times.sort((a, b) => a - b)[RUNS >> 1]) });
    await page.close();
  }
  await site.close();
  return table;
}
