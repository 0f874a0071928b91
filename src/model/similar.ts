const pairsOf = (text: string): Set<string> =>
  new Set([...` ${text.toLowerCase().slice(0, 100)}`].map((_, index, all) => all.slice(index, index + 2).join('')));

/** The items in order of how much their text resembles `wanted`, by the letter pairs that they share. */
export function closestFirst<Item>(wanted: string, items: Item[], textOf: (item: Item) => string = String): Item[] {
  const target = pairsOf(wanted);
  const digits = wanted.replace(/\D/g, '').length;
  const likeness = (item: Item): number => {
    const text = textOf(item);
    const pairs = pairsOf(text);
    // "299" and "2999" have the same pairs, so length settles a tie.
    const gap = Math.abs(text.replace(/\D/g, '').length - digits) / 1000;
    return [...pairs].filter((pair) => target.has(pair)).length / (pairs.size + target.size + gap);
  };
  return items
    .map((item) => ({ item, score: likeness(item) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
