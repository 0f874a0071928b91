// Errands on the applications that scripts draw. Each is done through tools alone, and resolves to what it found out.
import { isDeepStrictEqual } from 'node:util';
import { openApp } from './apps.mjs';
import { runStep } from './tasks.mjs';

/** A call did not succeed, and said so. */
class Miss extends Error {}

const NEXT = { page: 'next' };
const FIRST = { position: 1 };
const firstOf = ({
  results: {
    total,
    items: [first],
  },
}) => [total, first.title, first.price];

/** Every result from this answer on, as far as `nextOffset` and `next` lead. */
async function allFrom(use, answer) {
  const items = new Map();
  for (let turns = 0; turns < 60; turns++) {
    const { results, partial } = answer;
    for (const item of results.items) items.set(item.position, item);
    if (results.nextOffset) answer = await use('read_results', { offset: results.nextOffset });
    else if (results.hasNextPage || partial) answer = await use('go_to_page', NEXT);
    else break;
  }
  return [...items.values()];
}

async function open(use, query) {
  await use('search', { query });
  return use('open_result', FIRST);
}

export const ERRANDS = {
  instantsearch: {
    'the cheapest lantern in stock, up to 100': [
      async (use) => {
        await use('search', { query: 'lantern' });
        return firstOf(
          await use('filter', { in_stock_only: true, max_price: 100, sort_results_by: 'Price ascending' }),
        );
      },
      [7, 'Hazel Lantern', 17.99],
    ],
    'ceramic products in Kitchen': [
      async (use) => (await use('filter', { material: ['ceramic'], category: 'Kitchen' })).results.total,
      18,
    ],
    'Garden with 4 stars and up': [
      async (use) => (await use('filter', { category: 'Garden', rating: '4 & up' })).results.total,
      13,
    ],
    'all from 50 to 60': [async (use) => (await use('filter', { min_price: 50, max_price: 60 })).results.total, 10],
    'the dearest of a brand behind "Show more"': [
      async (use) => firstOf(await use('filter', { brand: ['Velvet'], sort_results_by: 'Price descending' })).slice(1),
      ['Velvet Hammock', 248.99],
    ],
    "a product's stock, price and rating": [
      async (use) => {
        const { item = {} } = await use('read_page', {});
        return [item.availability, item.price, item.rating];
      },
      ['out_of_stock', 188.99, 4],
      '/p/P0067.html',
    ],
  },
  starlight: {
    'the default of retryLimit': [
      async (use) => /retryLimit \| (\d+)/.exec((await open(use, 'retryLimit')).text)?.[1],
      '7',
    ],
    'how long until account data is erased': [
      async (use) => /erased after (\d+ days)/.exec((await open(use, 'erased')).text)?.[1],
      '45 days',
    ],
    'how to install with pnpm': [
      async (use) => {
        await open(use, 'pnpm');
        return /pnpm add.*/.exec((await use('choose', { tab: 'pnpm' })).text)?.[0];
      },
      'pnpm add gear-kit --allow-build=gear-native',
    ],
    'the example file, fit to paste': [
      async (use) => /```yaml\n([^]*?)\n```/.exec((await open(use, 'retryLimit')).text)?.[1],
      'server:\n  port: 8080\n  tls:\n    enabled: true\nlogging:\n  level: warn',
    ],
    'all pages about ceramic': [
      async (use) =>
        new Set((await allFrom(use, await use('search', { query: 'ceramic' }))).map(({ url }) => url)).size,
      15,
    ],
  },
  verdaccio: {
    'the version and licence of a package': [
      async (use) => /Latest v(\S+)[^]*License: (\S+)/.exec((await open(use, 'azure-compass')).text)?.slice(1),
      ['2.2.0', 'MIT'],
    ],
    'all lantern packages': [async (use) => (await allFrom(use, await use('search', { query: 'lantern' }))).length, 6],
    'all GPL packages, from a virtual list': [
      async (use) => {
        const all = await allFrom(use, await use('read_results', {}));
        return [new Set(all.map(({ title }) => title)).size, all.filter(({ text }) => /GPL/.test(text)).length];
      },
      [60, 6],
    ],
    'the dependencies of a package, in a tab': [
      async (use) => {
        await open(use, 'bold-kettle');
        return (await use('choose', { tab: 'Dependencies' })).text
          .match(/[a-z-]+\W+\^[\d.]+/g)
          ?.map((each) => each.replace(/\W+\^/, ' ^'));
      },
      ['amber-backpack ^1.0.0', 'left-pad ^1.3.0'],
    ],
  },
};

/** `wrong` is an errand whose calls all succeeded, and that found out something false. */
export async function attempt(browser, app, [run, expected, start = '/']) {
  const { agent, context } = await openApp(browser, app, start);
  const use = async (tool, input) => {
    const calls = await runStep(agent, [tool, input]).catch(({ message }) => Promise.reject(new Miss(message)));
    const { answer } = calls.at(-1);
    if (answer.status !== 'succeeded') throw new Miss(`${tool}: ${answer.error.message}`);
    return answer;
  };
  try {
    const found = await run(use);
    return isDeepStrictEqual(found, expected) ? { verdict: 'done' } : { verdict: 'wrong', why: JSON.stringify(found) };
  } catch (error) {
    if (error instanceof Miss) return { verdict: 'missed', why: error.message };
    throw error;
  } finally {
    await context.close();
  }
}
