// Holds an answer against the page, by other means than the reader that gave it.
import type { Page } from 'playwright-core';
import { decode } from '../../dom/address.js';
import { MARKUP } from '../../lexicon/markup.js';
import { beginsWith } from '../../lexicon/match.js';
import { FACTS } from '../../lexicon/words/facts.js';
import type { Answer, ResultItem, Results } from '../../model/answer.js';
import { share } from '../../model/collections.js';
import { counted } from '../terminal.js';
import { ancestry, contentLinks, peersOf, squeezed, treeOf, wordsIn, type TreeNode } from './tree.js';

/** Markdown adds a few words of its own, such as those for a frame. */
const LEAST_SHARE_SHOWN = 0.85;
const LEAST_LIST = 3;

export interface Sight {
  path: string;
  tree: TreeNode[];
  /** All the page's words, folded ones too, squeezed. */
  text: string;
  /** How much of that is drawn. */
  shownLength: number;
  links: URL[];
  bornAt: number;
}

/** Tells one document from the next. */
export const bornAt = (page: Page): Promise<number> => page.evaluate(() => performance.timeOrigin);

export async function sightOf(page: Page): Promise<Sight> {
  const tree = await treeOf(page);
  const read = (): string =>
    JSON.stringify({
      shown: document.body.innerText,
      all: [...document.body.querySelectorAll('*:not(script,style)')]
        .map(
          (element) =>
            [...element.childNodes].map((node) => (node.nodeType === 3 ? node.nodeValue : '')).join('') +
            ['alt', 'title', 'aria-label', 'datetime', 'value']
              .map((name) => Element.prototype.getAttribute.call(element, name) ?? '')
              .join(''),
        )
        .join(''),
    });
  const { shown, all } = JSON.parse(await page.evaluate(read)) as { shown: string; all: string };
  // Playwright's selectors reach into shadow roots.
  const addresses = await page
    .locator('a[href]')
    .evaluateAll((links) => links.map((link) => String((link as HTMLAnchorElement).href)).join('\n'));
  const names = tree
    .filter(({ role }) => role !== 'InlineTextBox')
    .map(({ name }) => name)
    .join(' ');
  return {
    path: decode(new URL(page.url()).pathname),
    tree,
    text: squeezed(`${shown} ${names} ${all}`),
    shownLength: shown.trim().length,
    links: addresses.split('\n').flatMap((address) => (URL.canParse(address) ? new URL(address) : [])),
    bornAt: await bornAt(page),
  };
}

function isShown({ text }: Sight, claim: string): boolean {
  const words = wordsIn(claim.replace(/\S*…/g, ''));
  return words.length === 0 || share(words, (word) => text.includes(word)) >= LEAST_SHARE_SHOWN;
}

/** Whether an address is a link's own, but for the tokens that we leave out. */
function isLinked({ links }: Sight, given: URL): boolean {
  const queryOf = ({ searchParams }: URL): string =>
    String([...searchParams].filter(([key]) => !MARKUP.tokenKey.test(key)));
  return links.some(
    (link) =>
      decode(link.pathname).replace(/;[^/]*/g, '') === decode(given.pathname) && queryOf(link) === queryOf(given),
  );
}

function faultInFacts({ title, text = '', fields = {}, price, availability }: ResultItem): string | undefined {
  const words = [text, ...Object.entries(fields).map((field) => field.join(': '))].join(' · ');
  if (availability === 'in_stock' && /stock:? (false|no|0|from)\b/i.test(words))
    return `"${title}" is given as in stock, but says "${words}"`;
  const isQualified = words
    .split(String(price))
    .slice(1)
    .some((rest) => beginsWith(rest.replace(/^[\d.,]*/, '').split('·')[0] ?? '', FACTS.magnitude));
  return price !== undefined && isQualified ? `"${title}" is given the price ${price}, but says "${words}"` : undefined;
}

export function faultInItem(sight: Sight, item: ResultItem): string | undefined {
  const { title, url, price } = item;
  if (!isShown(sight, title)) return `The page does not show "${title}"`;
  if (url?.startsWith('/') && !url.includes('…') && !isLinked(sight, new URL(url, 'http://site')))
    return `The page has no link to ${url}`;
  if (faultInFacts(item)) return faultInFacts(item);
  return price === undefined || /\P{ASCII}(?<=\p{Nd})/u.test(sight.text) || sight.text.includes(squeezed(String(price)))
    ? undefined
    : `The page does not show the price ${price}`;
}

/** Results that were merged or dropped leave more like links on the page than the answer counts. */
function faultInCount({ tree }: Sight, { items, onPage, total }: Results, isPartial: boolean): string | undefined {
  const title = squeezed(items[0]?.title ?? '');
  const counts = contentLinks(tree)
    .filter(({ name }) => title !== '' && squeezed(name).startsWith(title))
    .map((link) => peersOf(link).length);
  // The title may be in another list too, so the kindest count is taken.
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  if (counts.length === 0 || isPartial || total === onPage || counts.includes(onPage)) return undefined;
  const isMerged = fewest >= LEAST_LIST && onPage * 2 <= fewest;
  const holdsList = onPage === 1 && contentLinks(tree).some((link) => isListIn(items[0]?.text ?? '', link));
  return isMerged || holdsList
    ? `It counts ${counted(onPage, 'result')}, but the page lists ${most > 1 ? most : 'several'}`
    : undefined;
}

function isListIn(text: string, link: TreeNode): boolean {
  const isInText = ({ name }: TreeNode): boolean => wordsIn(name).length > 1 && squeezed(text).includes(squeezed(name));
  return isInText(link) && peersOf(link).filter(isInText).length >= LEAST_LIST;
}

function faultInNone({ tree }: Sight, { query }: Record<string, unknown>): string | undefined {
  // With no query to go by, only linked headings in like entries are surely a list.
  const titled = contentLinks(tree).find(({ parent }) => parent?.role === 'heading');
  const listed =
    query === undefined && titled && ancestry(titled).some(({ role }) => role === 'listitem')
      ? peersOf(titled).length
      : 0;
  if (listed > LEAST_LIST) return `It gives no results, but the page lists ${listed}`;
  const wanted = typeof query === 'string' ? squeezed(query) : '';
  const isHit = ({ name }: TreeNode): boolean => wanted !== '' && squeezed(name).includes(wanted);
  const hits = contentLinks(tree)
    .filter(isHit)
    .slice(0, 10)
    .map((link) => peersOf(link).filter(isHit).length);
  return hits.some((count) => count > 1) ? `It gives no results, but the page lists ${Math.max(...hits)}` : undefined;
}

export interface Trial {
  category: string;
  input: Record<string, unknown>;
  before: Sight;
  now: Sight;
}

/** What is untrue in an answer, if anything is. */
export function faultIn(
  { url, results, text, partial }: Answer,
  { category, input, before, now }: Trial,
): string | undefined {
  const path = url && decode(new URL(url, 'http://site').pathname).split('…')[0];
  if (path && !now.path.startsWith(path)) return `The answer is about ${path}, but the tab is elsewhere`;
  const isAlert = ({ role }: TreeNode): boolean => role === 'alertdialog';
  if (results && now.tree.some(isAlert) && !before.tree.some(isAlert))
    return 'It gives results, but the page has opened an alert';
  if (category === 'paginate' && !results?.items.length) return 'The next page gave no results';
  if (category === 'paginate' && now.text === before.text) return 'The page is as it was';
  if (text === '' && now.shownLength > 200) return 'It gives no text, but the page has some';
  if (text && !isShown(now, text)) return `The page does not show "${text.slice(0, 60)}"`;
  if (!results) return undefined;
  const { items, total, onPage } = results;
  if (items.length === 0) return category === 'filter' ? undefined : faultInNone(now, input);
  if (total !== undefined && total !== onPage && !partial && !now.text.includes(String(total)))
    return `The page does not state a total of ${total}`;
  return items.map((item) => faultInItem(now, item)).find(Boolean) ?? faultInCount(now, results, Boolean(partial));
}
