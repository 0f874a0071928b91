const pairsOf = (text: string): Set<string> =>
  new Set([...` ${text.toLowerCase().slice(0, 100)}`].map((_, index, all) => all.slice(index, index + 2).join('')));

const digitsIn = (text: string): number => text.replace(/\D/g, '').length;

/** Scores how much a text resembles `wanted`, by the letter pairs that they share. */
export function likenessTo(wanted: string): (text: string) => number {
  const [target, digits] = [pairsOf(wanted), digitsIn(wanted)];
  return (text) => {
    const pairs = pairsOf(text);
    // "299" and "2999" have the same pairs, so length settles a tie.
    const gap = Math.abs(digitsIn(text) - digits) / 1000;
    return [...pairs].filter((pair) => target.has(pair)).length / (pairs.size + target.size + gap);
  };
}

export function highestFirst<Item>(items: Item[], scores: number[]): Item[] {
  return items
    .map((item, index) => ({ item, score: scores[index] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

export const closestFirst = (wanted: string, texts: string[]): string[] =>
  highestFirst(texts, texts.map(likenessTo(wanted)));
