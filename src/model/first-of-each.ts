// Apart from `collections.ts`, which every page loads.
import { groupBy } from './collections.js';

/** The first item of each key, in their order. */
export const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);
