/**
 * Errands on the real applications. A step is a tool, its input, and what its answer must have: a `total`, a `first`
 * title, a number of items `onPage`, or some `text`. `byScript` marks a destination that only a script renders.
 */
const ADMIN = { app: 'django', path: '/admin/shop/product/', isSignedIn: true };
const NEXT = { page: 'next' };
const FIRST = { position: 1 };

export const TASKS = [
  {
    ...ADMIN,
    steps: [
      ['search', { query: 'ceramic' }, { total: 63, first: 'Amber Basket' }],
      ['go_to_page', NEXT, { first: 'Emerald Basket' }],
    ],
  },
  {
    ...ADMIN,
    steps: [
      ['filter', { category: 'Kitchen' }, { total: 71, first: 'Amber Blanket' }],
      ['filter', { in_stock: 'No' }, { total: 24, first: 'Amber Teapot' }],
    ],
  },
  {
    ...ADMIN,
    steps: [
      ['search', { query: 'Cobalt Lantern' }, { total: 1 }],
      ['open_result', FIRST, { text: /188\.99/ }],
    ],
  },
  {
    app: 'sphinx',
    path: '/index.html',
    steps: [
      ['search', { query: 'lru_cache' }, { total: 12, byScript: true }],
      ['open_result', FIRST, { text: /^@functools\.lru_cache/ }],
    ],
  },
  { app: 'sphinx', path: '/index.html', steps: [['search', { query: 'socket' }, { total: 324, byScript: true }]] },
  {
    app: 'datatables',
    path: '/',
    steps: [
      ['search', { query: 'lantern' }, { total: 25, first: 'Amber Lantern' }],
      ['go_to_page', NEXT, { first: 'Emerald Lantern' }],
    ],
  },
  {
    app: 'datatables',
    path: '/',
    steps: [
      ['go_to_page', { page: 'last' }, { first: 'Velvet Backpack' }],
      ['search', { query: 'ceramic' }, { onPage: 0 }],
    ],
  },
  { app: 'mkdocs', path: '/', steps: [['search', { query: 'lantern' }, { total: 25, first: 'Amber Lantern' }]] },
  {
    app: 'mkdocs',
    path: '/',
    steps: [
      ['search', { query: 'cobalt lantern' }, { first: 'Cobalt Lantern' }],
      ['open_result', FIRST, { text: /188\.99/ }],
    ],
  },
  {
    app: 'wordpress',
    path: '/?s=ceramic',
    steps: [
      ['read_results', {}, { first: 'Velvet Teapot' }],
      ['go_to_page', NEXT, { first: 'Olive Teapot' }],
    ],
  },
  {
    app: 'wordpress',
    path: '/wp-admin/edit.php',
    isSignedIn: true,
    steps: [
      ['search', { query: 'ceramic' }, { total: 63 }],
      ['filter', { category: 'Kitchen' }, { total: 18, first: 'Solar Compass' }],
    ],
  },
];

export const APPS = [...new Set(TASKS.map(({ app }) => app))];

/** Makes a call, and then the reads that its answer asks for. Resolves to every call made, with its answer. */
export async function runStep(agent, [tool, input]) {
  const calls = [{ tool, input, answer: await agent.call(tool, input) }];
  for (let last; (last = calls.at(-1).answer).status === 'pending' || last.results?.loading;) {
    const reader = /read_page/.test(last.message) ? 'read_page' : 'read_results';
    calls.push({ tool: reader, input: {}, answer: await agent.call(reader) });
  }
  return calls;
}

/** The facts of an answer that a step names, in the step's own shape. */
export function factsOf({ results, text }, expected) {
  const facts = {
    ...results,
    first: results?.items[0]?.title,
    text: expected.text?.test(text) ? expected.text : text,
    byScript: expected.byScript,
  };
  return Object.fromEntries(Object.keys(expected).map((key) => [key, facts[key]]));
}
