import type { Answer } from '../model/answer.js';
import { toJson } from '../model/json.js';
import { shorten } from '../model/text.js';

export const sizeOf = (value: unknown): number => toJson(value).length;

/** The longest start of `text` whose JSON, without the quotes, fits in `room` characters. */
export function fitText(text: string, room: number): string {
  let kept = text.slice(0, Math.max(room, 0));
  for (let excess; kept && (excess = sizeOf(kept) - 2 - room) > 0;) kept = kept.slice(0, -Math.ceil(excess / 6));
  return kept.replace(/[\ud800-\udbff]$/, '');
}

/**
 * Adds whole items for as long as the answer stays within `cap`. `build` is told whether any are left.
 * The first item is always taken, after `shrink` has had its chance, so that paging moves on.
 */
export function fitItems<Item>(
  items: Iterable<Item>,
  cap: number,
  build: (taken: Item[], more: boolean) => Answer,
  shrink: (item: Item, room: number) => Item = (item) => item,
): Answer {
  const taken: Item[] = [];
  let room = cap - sizeOf(build([], true)) - 4;
  for (const item of items) {
    const size = sizeOf(item) + 1;
    if (size > room && taken.length > 0) return build(taken, true);
    taken.push(size > room ? shrink(item, room) : item);
    room -= size;
  }
  return build(taken, false);
}

/** The last resort for an answer that is too long for a reason other than its items. */
export function capAnswer(answer: Answer, cap: number): Answer {
  if (sizeOf(answer) <= cap) return answer;
  const capped = structuredClone({ ...answer, shortened: true as const });
  const { error } = capped;
  while (sizeOf(capped) > cap && (error?.allowed?.length ?? 0) > 1) error?.allowed?.pop();
  for (const key of ['values', 'tools', 'title', 'url', 'message', 'controls'] as const) {
    if (sizeOf(capped) > cap) delete capped[key];
  }
  if (error && sizeOf(capped) > cap) error.message = shorten(error.message, 120);
  return capped;
}
