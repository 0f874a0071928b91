// Where the things that are offered and withheld are in the window, for a report's pictures.

import { matches, query, rootOf } from '../dom/node.js';
import { indexed } from '../model/collections.js';
import type { PageTree } from '../tree/page-tree.js';
import { closest, contains, lineage } from '../tree/structure.js';
import type { Exposure } from './exposure.js';

export interface Subject {
  kind: 'offered' | 'withheld';
  label: string;
  /** Why it is withheld. */
  note?: string;
}

/** A box in the window, in CSS pixels. `subject` is a place in the list of subjects. */
export interface Mark {
  subject: number;
  box: { x: number; y: number; width: number; height: number };
}

const MOST_ELEMENTS = 40;

/** The part of a box that the window, and the boxes that clip its element, leave in view. */
function clipped(element: Element, rect: DOMRect): Mark['box'] {
  const clips = lineage(element)
    .slice(1)
    .filter(
      (near) =>
        !matches(near, 'html,body') &&
        getComputedStyle(near).overflow !== 'visible' &&
        getComputedStyle(near).display !== 'inline',
    )
    .map((near) => Element.prototype.getBoundingClientRect.call(near));
  const all = [rect, new DOMRect(0, 0, innerWidth, innerHeight), ...clips];
  const [x, y] = [Math.max(...all.map(({ left }) => left)), Math.max(...all.map(({ top }) => top))];
  const [right, bottom] = [Math.min(...all.map((each) => each.right)), Math.min(...all.map((each) => each.bottom))];
  return { x: Math.round(x), y: Math.round(y), width: Math.round(right - x), height: Math.round(bottom - y) };
}

/** A link that wraps has a box on each line. One that something else covers has none. */
function boxesOf(element: Element): Mark['box'][] {
  const isOnTop = ({ x, y, width, height }: Mark['box']): boolean => {
    const top = rootOf(element).elementFromPoint(x + width / 2, y + height / 2);
    return top !== null && (contains(element, top) || contains(top, element) || Boolean(closest(top, 'label')));
  };
  return [...Element.prototype.getClientRects.call(element)]
    .slice(0, 3)
    .map((rect) => clipped(element, rect))
    .filter((box) => box.width > 2 && box.height > 2 && isOnTop(box));
}

/** Scrolls from one subject that has not been shown to the next. */
export class Viewfinder {
  readonly #entries: (Subject & { elements: Element[] })[];
  /** Those that have been in the window, or could not be brought there. */
  readonly #done = new Set<number>();
  #isAtStart = true;

  constructor({ tools, withheld }: Exposure, tree: PageTree, nameOf: (tool: string) => string) {
    // A list that is both opened and read is marked once, as read.
    const read = tools.flatMap(({ category, element }) => (category === 'read' && element) || []);
    const marked = tools.filter(({ category, element }) => category === 'read' || !element || !read.includes(element));
    this.#entries = [
      ...marked.map(({ name, elements }) => ({ kind: 'offered' as const, label: nameOf(name), elements })),
      ...withheld.map(({ label, message, elements }) => ({
        kind: 'withheld' as const,
        label,
        note: message,
        elements,
      })),
    ]
      .filter(({ elements }) => elements.length > 0)
      .map((entry) => ({ ...entry, elements: entry.elements.slice(0, MOST_ELEMENTS).filter(tree.isShown) }));
  }

  get subjects(): Subject[] {
    return this.#entries.map(({ elements, ...subject }) => subject);
  }

  /** False once there is nothing left to show. */
  showNextScreen(): boolean {
    query(document, 'wcc-inspector')?.remove();
    if (this.#isAtStart) {
      this.#isAtStart = false;
      return true;
    }
    for (const [
      index,
      {
        elements: [first],
      },
    ] of indexed(this.#entries)) {
      if (this.#done.has(index) || !first) continue;
      this.#done.add(index);
      first.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
      if (boxesOf(first).length > 0) return true;
    }
    return false;
  }

  marks(): Mark[] {
    const marks = this.#entries.flatMap(({ elements }, subject) =>
      elements.flatMap(boxesOf).map((box) => ({ subject, box })),
    );
    for (const { subject } of marks) this.#done.add(subject);
    return marks;
  }
}
