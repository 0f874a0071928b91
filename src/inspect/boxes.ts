// Where an element is in the window, for the marks that an owner is shown.
import { matches, rootOf } from '../dom/node.js';
import { childrenOf, closest, contains, lineage } from '../tree/structure.js';

/** In CSS pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const MOST_LINES = 3;

const displayOf = (element: Element): string => getComputedStyle(element).display;
export const boundsOf = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element);

/** A link that wraps has a box on each line. A custom element with no styles has none that holds its blocks. */
export function boxesOf(element: Element): DOMRect[] {
  const display = displayOf(element);
  const holdsBlocks = display === 'inline' && childrenOf(element).some((child) => displayOf(child) !== 'inline');
  if (!holdsBlocks && display !== 'contents')
    return [...Element.prototype.getClientRects.call(element)].slice(0, MOST_LINES);
  const parts = childrenOf(element)
    .flatMap(boxesOf)
    .filter(({ width, height }) => width > 0 && height > 0);
  const whole = parts.reduce(
    (a, b) => {
      const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
      return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
    },
    parts[0] ?? boundsOf(element),
  );
  return [whole];
}

function common(all: DOMRect[]): Box {
  const [x, y] = [Math.max(...all.map(({ left }) => left)), Math.max(...all.map(({ top }) => top))];
  const [right, bottom] = [Math.min(...all.map((each) => each.right)), Math.min(...all.map((each) => each.bottom))];
  return { x: Math.round(x), y: Math.round(y), width: Math.round(right - x), height: Math.round(bottom - y) };
}

/** The part of the window between the bars, such as a sticky header, that lie over the ends of a box. */
function betweenBars(element: Element, { x, y, width, height }: Box): DOMRect {
  const barAt = (level: number): DOMRect | undefined => {
    const top = rootOf(element).elementFromPoint(x + width / 2, level);
    const bar = top && lineage(top).find((near) => /fixed|sticky/.test(getComputedStyle(near).position));
    return bar && !contains(bar, element) && !contains(element, bar) ? boundsOf(bar) : undefined;
  };
  const top = barAt(y + 1)?.bottom ?? 0;
  return new DOMRect(0, top, innerWidth, Math.max((barAt(y + height - 1)?.top ?? innerHeight) - top, 0));
}

/** The parts of an element's boxes that nothing clips or covers. */
export function visibleBoxesOf(element: Element): Box[] {
  const clips = lineage(element)
    .slice(1)
    .filter(
      (near) =>
        !matches(near, 'html,body') &&
        getComputedStyle(near).overflow !== 'visible' &&
        !/^(inline|contents)$/.test(displayOf(near)),
    )
    .map(boundsOf);
  const inView = [new DOMRect(0, 0, innerWidth, innerHeight), ...clips];
  const isOnTop = ({ x, y, width, height }: Box): boolean => {
    const top = rootOf(element).elementFromPoint(x + width / 2, y + height / 2);
    const labelled = top && (closest(top, 'label') as HTMLLabelElement | undefined)?.control;
    return top !== null && (contains(element, top) || contains(top, element) || labelled === element);
  };
  return boxesOf(element)
    .map((rect) => common([rect, ...inView, betweenBars(element, common([rect, ...inView]))]))
    .filter((box) => box.width > 2 && box.height > 2 && isOnTop(box));
}
