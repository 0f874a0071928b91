// Trials that one look at the page cannot make: of the whole list, of its address, of nonsense, and of every page.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { LiveTool } from '../../inspect/probe.js';
import type { Answer, ResultItem } from '../../model/answer.js';
import { share } from '../../model/collections.js';
import { LIMITS } from '../../model/limits.js';
import { closePage, goTo, look } from '../probe.js';
import { counted } from '../terminal.js';
import { errorIn, finishCall } from './call.js';
import { ancestry, contentLinks, peersOf, squeezed, wordsIn, type TreeNode } from './tree.js';
import { faultInItem, sightOf, type Sight, type Trial } from './witness.js';

interface Subject {
  page: Page;
  /** Where the trial began. */
  address: URL;
  tool: LiveTool;
  answer: Answer;
  trial: Trial;
}

type Check = (subject: Subject) => Promise<string | undefined>;

const NONSENSE = 'qzxjvkwpf';
const MOST_PAGES = 25;
const MOST_READS = 10;
const LOADING_MS = 700;

const titlesIn = ({ results }: Answer): string[] => results?.items.map(({ title }) => title) ?? [];

const wordsOf = ({ title, text = '', fields = {} }: ResultItem): string =>
  squeezed([title, text, ...Object.values(fields)].join(' '));

/** An owner may have turned the reader off, or given it a prefix. */
const readerOn = async (page: Page): Promise<string | undefined> =>
  (await look(page, 'state')).tools.find(
    ({ category, inputSchema }) => category === 'read' && inputSchema.properties.columns,
  )?.name;

/** Every item on the page, unless there are too many to read. */
async function allItems(page: Page, answer: Answer): Promise<ResultItem[] | undefined> {
  const { items = [], nextOffset } = answer.results ?? {};
  if (nextOffset === undefined && items[0]?.position === 1) return items;
  const reader = await readerOn(page);
  const all: ResultItem[] = [];
  for (let [offset, reads]: [number | undefined, number] = [0, 0]; offset !== undefined; reads++) {
    if (!reader || reads === MOST_READS) return undefined;
    const { results }: Answer = await finishCall(page, reader, { offset, maxChars: LIMITS.maxAnswerChars });
    all.push(...(results?.items ?? []));
    offset = results?.nextOffset;
  }
  return all;
}

const textUnder = ({ name, children }: TreeNode): string => name || children.map(textUnder).join(' ');

/** A link that stands where the results' links do, and that no result accounts for. */
function unaccounted({ tree }: Sight, items: ResultItem[]): TreeNode | undefined {
  const titles = items.map(({ title }) => squeezed(title)).filter(Boolean);
  const isTitle = ({ name }: TreeNode): boolean => titles.some((title) => squeezed(name).startsWith(title));
  const isAdvert = (link: TreeNode): boolean =>
    ancestry(link)
      .slice(1, 4)
      .some((near) => /\b(ad|advert\w*|sponsored|promoted)\b/i.test(textUnder(near).slice(0, 300)));
  const groups = contentLinks(tree).filter(isTitle).slice(0, 3).map(peersOf);
  // The first title may be in another list too, so only a list that has every result is the list.
  const peers = groups.find((group) => group.filter(isTitle).length >= items.length) ?? [];
  return peers.find(
    (link) => !isTitle(link) && !isAdvert(link) && !items.some((item) => wordsOf(item).includes(squeezed(link.name))),
  );
}

const countsExactly: Check = async ({ page, answer, trial: { now } }) => {
  const { onPage = 0 } = answer.results ?? {};
  const items = answer.partial || onPage === 0 ? undefined : await allItems(page, answer);
  if (!items) return undefined;
  if (items.length !== onPage) return `It counts ${counted(onPage, 'result')}, but gives ${items.length}`;
  const missing = unaccounted(now, items);
  if (missing) return `The page also lists "${missing.name}"`;
  const urls = items.flatMap(({ url }) => url ?? []);
  if (urls.length > 1 && new Set(urls).size === 1) return `It counts ${counted(onPage, 'result')}, but all are one`;
  const [first] = items;
  const isHeading =
    first &&
    !first.url &&
    !first.fields &&
    !answer.results?.titleColumn &&
    urls.length > 1 &&
    urls.length === onPage - 1 &&
    !contentLinks(now.tree).some(({ name }) => squeezed(name) === squeezed(first.title));
  return isHeading
    ? `"${first.title}" is not like the other results`
    : items.map((item) => faultInItem(now, item)).find(Boolean);
};

/** A list that is given as whole must not state more rows, or load more as it is scrolled. */
const isWhole: Check = async ({ page, answer: { results, partial } }) => {
  if (!results?.onPage || partial || results.total !== undefined || results.hasNextPage !== undefined) return undefined;
  const scrollAndCount = (): [rows: number, stated: number] => {
    const count = document.querySelectorAll('tr,li,article,[role=row]').length;
    for (const element of document.querySelectorAll('*')) element.scrollTop = element.scrollHeight;
    // The browser's own event waits for a frame, which a busy machine may be slow to draw.
    document.dispatchEvent(new Event('scroll', { bubbles: true }));
    return [count, Number(document.querySelector('[aria-rowcount]')?.getAttribute('aria-rowcount')) || 0];
  };
  const [rows, stated] = await page.evaluate(scrollAndCount);
  if (stated > results.onPage + 2) return `It gives ${results.onPage} of ${stated} rows as the whole list`;
  const reader = await readerOn(page);
  await sleep(LOADING_MS);
  if (!reader || (await page.evaluate(scrollAndCount))[0] <= rows) return undefined;
  const { onPage = 0 } = (await finishCall(page, reader, {})).results ?? {};
  return onPage > results.onPage
    ? `It gives ${results.onPage} results as the whole list, but scrolling loads more`
    : undefined;
};

async function inNewPage<Result>(page: Page, address: string, work: (fresh: Page) => Promise<Result>): Promise<Result> {
  const fresh = await page.context().newPage();
  try {
    await goTo(fresh, address);
    return await work(fresh);
  } finally {
    await closePage(fresh);
    await page.bringToFront();
  }
}

const leadsThere: Check = async ({ page, answer }) => {
  const { url, results } = answer;
  if (!url || url.includes('…') || results?.items[0]?.position !== 1) return undefined;
  return inNewPage(page, new URL(url, page.url()).href, async (fresh) => {
    const reader = await readerOn(fresh);
    const there = reader ? await finishCall(fresh, reader, { maxChars: LIMITS.maxAnswerChars }) : answer;
    // A site may shuffle its results.
    const isSame = share(titlesIn(answer), (title) => titlesIn(there).includes(title)) >= 0.5;
    return isSame && there.results?.total === results.total ? undefined : `${url} does not lead to these results`;
  });
};

const searchesTruly: Check = async ({ page, address, tool, answer, trial: { input, before } }) => {
  const { query } = input;
  if (tool.category !== 'search' || typeof query !== 'string') return undefined;
  const word = squeezed(query);
  const { items = [] } = answer.results ?? {};
  const wasListed = items.every(({ title }) => wordsIn(title).length > 0 && before.text.includes(squeezed(title)));
  if (items.length > 0 && wasListed && !answer.notice && !items.some((item) => wordsOf(item).includes(word)))
    return `No result for "${query}" has that word, and all were on the page before`;
  return inNewPage(page, address.href, async (fresh) => {
    const none = await finishCall(fresh, tool.name, { ...input, query: NONSENSE });
    if (none.status !== 'succeeded') return `A search for nonsense was answered ${errorIn(none)}`;
    const [title] = titlesIn(none);
    return title === undefined || none.notice ? undefined : `A search for nonsense found "${title}"`;
  });
};

const pagesToEnd: Check = async ({ page, tool, answer, trial }) => {
  if (tool.category !== 'paginate') return undefined;
  const seen = new Set<string>();
  let [last, sight] = [answer, trial.now];
  const keyOf = ({ results }: Answer): string => JSON.stringify(results?.items.map(({ title, url }) => [title, url]));
  const wasFirst = (each: Answer): boolean =>
    titlesIn(each).length > 1 &&
    titlesIn(each).every((title) => trial.before.text.includes(squeezed(title))) &&
    sight.text === trial.before.text;
  for (let turns = 1; last.results?.hasNextPage && turns < MOST_PAGES; turns++) {
    seen.add(keyOf(last));
    last = await finishCall(page, tool.name, { page: 'next' });
    if (last.status !== 'succeeded') return `It says that there is a next page, which was answered ${errorIn(last)}`;
    sight = await sightOf(page);
    if (seen.has(keyOf(last)) || wasFirst(last)) return 'Paging on leads to a page that was shown before';
    const fault = last.results?.items.map((item) => faultInItem(sight, item)).find(Boolean);
    if (fault) return fault;
  }
  return undefined;
};

/** What is untrue in an answer with results, if anything is. */
export async function faultInList(subject: Subject): Promise<string | undefined> {
  for (const check of subject.answer.results ? [countsExactly, leadsThere, searchesTruly, isWhole, pagesToEnd] : []) {
    const fault = await check(subject);
    if (fault) return fault;
  }
  return undefined;
}
