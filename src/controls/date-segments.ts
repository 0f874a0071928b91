// A date whose year, month and day are each a spin button.
import { attribute, matches, numberIn, queryAll } from '../dom/node.js';
import { nextTask } from '../dom/steps.js';
import { indexed } from '../model/collections.js';
import { statedName } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { closest, lineage } from '../tree/structure.js';
import { titleBefore } from '../tree/titles.js';
import { until, type Move } from './driver.js';
import type { Field } from './field.js';
import { blur, focus, press } from './keyboard.js';
import { MOVING_MS, stepTo } from './range.js';

export const SEGMENT = '[role=spinbutton i]:not(input)';

/** The year, month and day, told apart by how high they go. */
function inOrder(segments: Element[]): Element[] {
  const upTo = (least: number, most: number): Element[] =>
    segments
      .filter(
        (each) => Number(attribute(each, 'aria-valuemax')) >= least && Number(attribute(each, 'aria-valuemax')) <= most,
      )
      .slice(0, 1);
  return [...upTo(1000, Infinity), ...upTo(12, 12), ...upTo(28, 31)];
}

const isBlankSegment = (segment: Element): boolean =>
  !numberIn(segment, 'aria-valuenow') || matches(segment, '[data-placeholder=true],[aria-valuetext=empty i]');

export const holderOfSegment = (segment: Element): Element | undefined =>
  lineage(segment, 3).find((near) => queryAll(near, SEGMENT).length > 2);

export function readSegments(tree: PageTree, segments: Element[]): Field[] {
  const ordered = inOrder(segments.slice(0, 3));
  const [element] = segments;
  if (!element || ordered.length < 3) return [];
  const parts = ordered.map((each, index) => attribute(each, 'aria-valuenow').padStart(index ? 2 : 4, '0'));
  const group = closest(element, '[role=group]');
  const label = (group && statedName(tree, group)) || titleBefore(tree, element) || 'Date';
  const value = ordered.some(isBlankSegment) ? '' : parts.join('-');
  return [{ kind: 'segments', type: 'text', element, labels: [label], choices: [], value, bounds: { format: 'date' } }];
}

/** Steps the year, month and day in turn. An empty date empties them. */
export async function spinDate(move: Move, first: Element, wanted: string): Promise<void> {
  const all = queryAll(holderOfSegment(first) ?? first, SEGMENT);
  const segments = inOrder(all.slice(all.indexOf(first)).slice(0, 3));
  const parts = wanted.split('-').map(Number);
  for (const [index, segment] of indexed(segments)) {
    move.act(() => focus(segment));
    await nextTask();
    for (let presses = 0; !wanted && !isBlankSegment(segment) && presses < 4; presses++) {
      move.act(() => press(segment, 'Delete'));
      await nextTask();
    }
    if (!wanted) continue;
    if (isBlankSegment(segment)) move.act(() => press(segment, 'ArrowUp'));
    await until(move, MOVING_MS, () => !isBlankSegment(segment));
    await stepTo(move, segment, parts[index] ?? NaN, [['ArrowDown', 'ArrowUp']]);
  }
  move.act(() => segments.forEach(blur));
}
