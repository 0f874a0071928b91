// Where the things that are offered and withheld are in the window, for a report's pictures.

import { query } from '../dom/node.js';
import { indexed } from '../model/collections.js';
import type { PageTree } from '../tree/page-tree.js';
import { visibleBoxesOf, type Box } from './boxes.js';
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
  box: Box;
}

const MOST_ELEMENTS = 40;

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
      if (visibleBoxesOf(first).length > 0) return true;
    }
    return false;
  }

  marks(): Mark[] {
    const marks = this.#entries.flatMap(({ elements }, subject) =>
      elements.flatMap(visibleBoxesOf).map((box) => ({ subject, box })),
    );
    for (const { subject } of marks) this.#done.add(subject);
    return marks;
  }
}
