// What each of the five drivers provides, and what it is given.
import { pause } from '../dom/pause.js';
import { EarlyAnswer, failed } from '../model/answer.js';
import type { Value } from '../model/schema.js';
import type { PageTree } from '../tree/page-tree.js';
import type { Choice, Field } from './field.js';

export type Controls = [Element, ...Element[]];

export interface Driver {
  /** Whether a control is of its kind. The first driver in `drivers.ts` that says so reads it. */
  matches(control: Element): boolean;
  /** Controls with the same key make one field. By default, each is a field. */
  groupKey?(control: Element): unknown;
  read(tree: PageTree, controls: Controls): Field[];
  /** Moves towards the wanted value. The caller reads the field again, and fails the call if that did not hold. */
  set(field: Field, wanted: Value, move: Move): ReadBack | Promise<ReadBack>;
}

/** What a driver read from the page just after setting a field, where a scan cannot tell it. */
export type ReadBack = void | {
  value: Value;
  /** Where one control holds both ends of a range. */
  otherEnd?: Value;
  /** What it held before, to which a call that is refused goes back. */
  earlier?: Value;
  /** Whether it held that value before. */
  wasSo?: boolean;
};

/** The setting of one field. */
export interface Move {
  /** The property's name, for errors. */
  name: string;
  /** What both ends should hold, where the field is one end of a range. An open end is ''. */
  ends?: [Value, Value];
  roots: ParentNode[];
  signal: AbortSignal;
  /** Runs events as the agent's, behind the gate. */
  act<Result>(work: () => Result): Result;
  treeNow(): PageTree;
  /** Whether a move has started a page load. The next page then shows what the field holds. */
  isLeaving(): boolean;
  /** Whether a choice's words or markup say that it does something, and is no mere choice. */
  isCommand(choice: Pick<Choice, 'label' | 'element'>): boolean;
  /** Whether a button's markup says that it sends a write. */
  writes(button: Element): boolean;
}

const LOOK_EVERY_MS = 25;

/** Looks at the page until it sees something, or the time is up. */
export async function until<Seen>(
  move: Pick<Move, 'treeNow' | 'signal'>,
  ms: number,
  look: (tree: PageTree) => Seen,
): Promise<Seen> {
  const began = performance.now();
  for (let now = began; ; now = await pause(LOOK_EVERY_MS)) {
    const seen = look(move.treeNow());
    if (seen || now - began >= ms || move.signal.aborted) return seen;
  }
}

export const notKept = (name: string): EarlyAnswer =>
  failed('effect_not_observed', `The page did not keep the value of ${name}.`, { field: name });
