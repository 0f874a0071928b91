// Where the results end, and which heading each stands under.
import type { Item } from '../detect/list/repeats.js';
import type { Page } from '../detect/page.js';
import { matches, rawText, tagOf } from '../dom/node.js';
import { mentions } from '../lexicon/match.js';
import { withoutSecrets } from '../safety/secrets.js';
import { HEADINGS } from '../tree/roles.js';
import { contains, isElement, lineage, partsOf, siblingsOf } from '../tree/structure.js';
import { lengthOf, textOf } from '../tree/text.js';

/** A longer list has a pager or is a whole index, and other products do not share its container. */
const MOST_SECTIONED = 60;
const MOST_GROUPED = 300;

/** The heading that stands before an item, and after the one before it. */
function headingOver({ tree }: Page, [element]: Item, previous: Item | undefined): Element | undefined {
  const last = previous?.at(-1);
  for (const start of lineage(element, 3)) {
    for (const node of siblingsOf(start, 'before', 4)) {
      if (!isElement(node)) continue;
      if (last && (contains(node, last) || contains(last, node))) return undefined;
      const heading = [node, ...partsOf(node, 1)].find((each) => matches(each, `${HEADINGS},dt,th[colspan]`));
      // A tile among the results has a heading too, and more text under it.
      if (heading && tree.isShown(heading) && lengthOf([node]) < lengthOf([heading]) + 12) return heading;
    }
  }
  return undefined;
}

/** The heading of each item's group, where a list has several, as events have under their days. */
export function groupsOf(page: Page, items: Item[]): (string | undefined)[] {
  const headings = items.slice(0, MOST_GROUPED).map((item, index) => headingOver(page, item, items[index - 1]));
  if (headings.filter(Boolean).length < 2 || !headings[0]) return [];
  let title: string | undefined;
  return headings.map(
    (heading) => (title = heading ? withoutSecrets(textOf(page.tree, heading, { limit: 80 })) : title),
  );
}

/** The items before a heading that starts something else. Where each group has a like heading, all are results. */
export function firstSection(page: Page, items: Item[]): Item[] {
  const [first] = items;
  if (!first || items.length > MOST_SECTIONED || page.pager || page.list?.headings.length) return items;
  const headings = items.map((item, index) => headingOver(page, item, items[index - 1]));
  const end = headings.findIndex((heading, index) => heading && index > 0);
  const [own, next] = [headings[0], headings[end]];
  if (!next) return items;
  const namesResults = (heading?: Element): boolean => /result/i.test(heading ? rawText(heading) : '');
  const isGrouped = own !== undefined && tagOf(own) === tagOf(next) && namesResults(own) === namesResults(next);
  const isMore = namesResults(next) && !namesResults(own);
  return (isGrouped || isMore) && !mentions(rawText(next), 'suggestions') ? items : items.slice(0, end);
}
