export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Like `items.entries()`, which Prototype replaces with something else. */
export const indexed = <Item>(items: Item[]): [number, Item][] => items.map((item, index) => [index, item]);

/** The first of the items with the highest score, if that is above zero. */
export function best<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let winner: Item | undefined;
  let top = 0;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > top) [winner, top] = [item, score];
  }
  return winner;
}

export function commonest<Item>(items: Item[]): Item | undefined {
  return best(groupBy(items, (item) => item).values(), (group) => group.length)?.[0];
}

/** The share of the items that pass, from 0 to 1. */
export function share<Item>(items: Item[], passes: (item: Item) => unknown): number {
  return items.filter(passes).length / (items.length || 1);
}

export function memoize<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const cache = new Map<Key, Result>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Result;
  };
}

export function once<Result>(compute: () => Result): () => Result {
  const cached = memoize<null, Result>(compute);
  return () => cached(null);
}

/** The first item of each key, in their order. */
export const firstOfEach = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);
