// Generated listings whose truth is known. No answer may contradict it, and on those that work, nine calls in ten succeed.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { listingFor, PAGE_SIZE, QUERIES, selected } from '../support/listings.mjs';
import { suite, visit } from '../support/scene.mjs';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Number(process.env.SEEDS ?? 24);

/** What the answer says that is not so, if the agent's wishes so far are `wanted`. */
function lieIn({ status, results, values, partial }, wanted, call) {
  if (status !== 'succeeded') return undefined;
  // What the answer gives as in force must explain its rows, and hold what was just asked.
  const state = { ...wanted, ...(values && { brand: values.brand ?? '', kind: values.kind ?? '' }) };
  if (call[0] === 'filter' && Object.entries(call[1]).some(([name, value]) => values[name] !== value)) return 'values';
  const all = selected(state);
  const rows = all.slice((state.page - 1) * PAGE_SIZE, state.page * PAGE_SIZE).map(({ name }) => name);
  if (String(results.items.map(({ title }) => title)) !== String(rows) || results.onPage !== rows.length)
    return `rows, not ${rows}`;
  if (results.total !== undefined && results.total !== all.length) return 'total';
  if (results.page !== undefined && results.page !== state.page) return 'page';
  const hasNext = all.length > state.page * PAGE_SIZE;
  if (results.hasNextPage === undefined ? hasNext && !partial && !results.total : results.hasNextPage !== hasNext)
    return 'hasNextPage';
  return (
    results.items.some(({ title, price }) => price && price !== all.find(({ name }) => name === title).price) && 'price'
  );
}

const working = [];

suite('a generated listing', () => {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const { routes, fault, description, pick } = listingFor(seed);
    it(`${seed}: ${description}`, async (t) => {
      const { agent, page } = await visit(t, routes);
      const tour = pick([
        [
          ['go_to_page', { page: 'next' }],
          ['search', { query: pick(QUERIES) }],
          ['filter', { kind: 'Office' }],
        ],
        [
          ['filter', { brand: 'Acme' }],
          ['filter', { kind: 'Garden' }],
          ['search', { query: 'zebra' }],
        ],
        [
          ['filter', { brand: 'Borealis', kind: 'Office' }],
          ['search', { query: pick(QUERIES) }],
        ],
        [
          ['search', { query: 'lamp' }],
          ['go_to_page', { page: 2 }],
          ['search', { query: 'zebra' }],
        ],
      ]);
      let wanted = { q: '', brand: '', kind: '', page: 1 };
      for (const call of [['read_results', {}], ...tour]) {
        const [tool, { query, page: to, ...filters }] = call;
        const number = to === 'next' ? wanted.page + 1 : (to ?? 1);
        const asked = { ...wanted, ...filters, q: query ?? wanted.q, page: number };
        const answer = await agent.finish(...call);
        const lie = lieIn(answer, asked, call);
        assert.ok(!lie, `${JSON.stringify(call)} is wrong in its ${lie}: ${JSON.stringify(answer)}`);
        if (!fault && tool !== 'read_results')
          working.push(answer.status === 'succeeded' || `${seed} ${tool} ${answer.error?.message}`);
        // After a failure, nobody can say what the agent still wants.
        if (answer.status !== 'succeeded') break;
        wanted = {
          ...asked,
          ...(answer.values && { brand: answer.values.brand ?? '', kind: answer.values.kind ?? '' }),
        };
        await page.waitForLoadState();
      }
    });
  }
});

it('nine calls in ten succeed on the listings that work', () => {
  const failures = working.filter((outcome) => outcome !== true);
  assert.ok(
    working.length >= SEEDS && failures.length <= working.length / 10,
    `of ${working.length}: ${failures.join('\n')}`,
  );
});
