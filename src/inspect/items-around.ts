import { containerOf, repeatsIn, type Item } from '../detect/list/repeats.js';
import { matches, tagOf } from '../dom/node.js';
import { best, share } from '../model/collections.js';
import { childrenOf, contains, lineage, within } from '../tree/structure.js';

const LEVELS = 10;
const MOST_COUNTED = 12;

/** Results are many and alike, and each has several parts, among them a link. */
function likelihoodOf(items: Item[]): number {
  const [first] = items[0] ?? [];
  if (!first || items.length < 2 || matches(first, 'td,th,[role$=cell],option,br')) return 0;
  const sample = items.slice(0, MOST_COUNTED);
  const alike = sample.filter(
    ([each]) =>
      tagOf(each) === tagOf(first) && childrenOf(each, 1).map(tagOf).join() === childrenOf(first, 1).map(tagOf).join(),
  );
  const linked = share(sample, (item) => item.some((part) => within(part, 'a[href]', 60).length > 0));
  return (
    (alike.length / sample.length) ** 2 *
    Math.sqrt(alike.length) *
    (1 + linked) *
    (matches(first, ':has(* ~ *),li,tr,article') ? 1.5 : 1)
  );
}

/** The repeating items that an element is one of, is inside one of, or holds. */
export function itemsAround(element: Element): Item[] {
  const readings = lineage(element, LEVELS)
    .filter((near) => !matches(near, 'html'))
    .flatMap((container, level) =>
      repeatsIn(container)
        .filter((items) => level === 0 || items.some((item) => item.some((part) => contains(part, element))))
        // Where each has a wrapper to itself, the wrappers are the items.
        .filter((items) => new Set(items.map(containerOf)).size < items.length)
        // What is nearer to the pointer is more likely meant.
        .map((items) => ({ items, score: likelihoodOf(items) * 0.9 ** level })),
    );
  return best(readings, ({ score }) => score)?.items ?? [];
}
