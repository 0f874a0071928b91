// Holds an answer against the page, by other means than the reader that gave it.
import type { Page } from 'playwright-core';
import { decode } from '../../dom/address.js';
import type { Answer, ResultItem, Results } from '../../model/answer.js';
import { share } from '../../model/collections.js';
import { counted } from '../terminal.js';
import { contentLinks, peersOf, squeezed, treeOf, wordsIn, type TreeNode } from './tree.js';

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
  paths: Set<string>;
}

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
    .evaluateAll((links) => links.map((link) => String((link as HTMLAnchorElement).pathname)).join('\n'));
  const names = tree
    .filter(({ role }) => role !== 'InlineTextBox')
    .map(({ name }) => name)
    .join(' ');
  return {
    path: decode(new URL(page.url()).pathname),
    tree,
    text: squeezed(`${shown} ${names} ${all}`),
    shownLength: shown.trim().length,
    paths: new Set(addresses.split('\n').map(decode)),
  };
}

function isShown({ text }: Sight, claim: string): boolean {
  const words = wordsIn(claim.replace(/\S*…/g, ''));
  return words.length === 0 || share(words, (word) => text.includes(word)) >= LEAST_SHARE_SHOWN;
}

function faultInItem(sight: Sight, { title, url, price }: ResultItem): string | undefined {
  const path = url?.startsWith('/') && !url.includes('…') ? decode(url.replace(/[?#].*/, '')) : undefined;
  if (!isShown(sight, title)) return `The page does not show "${title}"`;
  if (path && !sight.paths.has(path)) return `The page has no link to ${path}`;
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
  if (category === 'paginate' && !results?.items.length) return 'The next page gave no results';
  if (category === 'paginate' && now.text === before.text) return 'The page is as it was';
  if (text === '' && now.shownLength > 200) return 'It gives no text, but the page has some';
  if (text && !isShown(now, text)) return `The page does not show "${text.slice(0, 60)}"`;
  if (!results) return undefined;
  const { items, total, onPage } = results;
  if (items.length === 0) return faultInNone(now, input);
  if (total !== undefined && total !== onPage && !partial && !now.text.includes(String(total)))
    return `The page does not state a total of ${total}`;
  return items.map((item) => faultInItem(now, item)).find(Boolean) ?? faultInCount(now, results, Boolean(partial));
}
