import { create } from '../../src/dom/node.js';
import { boxesOf } from '../../src/inspect/boxes.js';

const MOST_MARKS = 60;

/** Draws boxes over elements, in a layer of the inspector's own. The page itself is not touched. */
export function highlight(layer: Element, elements: Element[], kind: 'offered' | 'withheld' | 'pointed'): void {
  const boxes = elements.slice(0, MOST_MARKS).flatMap(boxesOf);
  layer.replaceChildren(
    ...boxes
      .filter(({ width, height }) => width > 0 && height > 0)
      .map(({ left, top, width, height }) => {
        const mark = Object.assign(create('div'), { className: `mark ${kind}` });
        Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
        return mark;
      }),
  );
}
