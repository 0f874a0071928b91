// What a file in `src/widgets` provides, and what it is given.
import type { Steps } from '../dom/steps.js';
import type { View } from '../dom/view.js';
import type { Inventory } from '../dom/walk.js';
import type { Value } from '../model/schema.js';
import type { FieldState } from './field-state.js';
import type { Labeller } from './labels.js';
import type { ResultList } from './list/result-list.js';
import type { Pager } from './pager/find-pager.js';

/** All that a widget may do to the page. Each move passes the gate, and does not count as the visitor's. */
export interface Hands {
  focus(element: Element): void;
  click(element: Element): void;
  /** Presses a key, by its `KeyboardEvent.key`. */
  press(element: Element, key: string): void;
  /** Replaces a text box's text. */
  type(box: Element, text: string): void;
  /** Takes the focus from a box, which is when some pages apply its text. */
  blur(box: Element): void;
  /** The same for an element that is `contenteditable`, and has the focus. */
  write(editable: Element, text: string): void;
  /** Changes a native control by `edit`, and tells the page. */
  change(control: Element, edit: () => void): void;
  /** Clicks the field, or the one choice that brings it nearer to the wanted value. */
  pressChoice(field: FieldState, wanted: Value): void;
  /** Has a native select hold exactly these of its options. */
  select(control: Element, options: Element[]): void;
  /** Moves a slider's handle, native or not. A value that it cannot stop at ends the call. */
  slide(field: FieldState, wanted: number): Promise<void>;
  /** Opens a list and leaves it holding exactly these choices. One that is missing, or is a command, ends the call. */
  pick(field: FieldState, wanted: Value): Promise<ReadBack>;
  /** Types a date as the page writes it, or picks it from the calendar that opens. */
  enterDate(field: FieldState, wanted: string): Promise<ReadBack>;
  /** Steps the year, month and day of a date that is written in segments. */
  spinDate(segments: Element[], wanted: string): Promise<void>;
  /** Opens a popup and fills in its two boxes, for the ends of a range. */
  enterRange(field: FieldState, wanted: Value): Promise<ReadBack>;
}

/** The value as it was read from the page just after setting it, where the scan cannot tell it. */
export type ReadBack = void | {
  value: Value;
  /** Where one control holds both ends of a range. */
  otherEnd?: Value;
  /** What it held before, to which a call that is refused goes back. */
  earlier?: Value;
  /** Whether it held that value before. */
  wasSo?: boolean;
};

/** Where a widget differs from the usual. */
interface Traits {
  /** Whether the field has the wanted value, where comparing them is not enough. */
  holds?(field: FieldState, wanted: Value): boolean;
  /** Whether the visitor can use it, where seeing it is not the test. Undefined leaves that to the usual rules. */
  isUsable?(view: View, element: Element): boolean | undefined;
  /** The field as the box that takes a search's query, if it can be that. */
  asQueryBox?(field: FieldState & { widget: Widget }): (FieldState & { widget: Widget }) | undefined;
  /** How many choices it needs to be worth offering as a filter. By default, one. */
  fewestChoices?: number;
  /** Its choices are not controls of their own. */
  hidesChoices?: true;
  /** Its value shows only while it is open, so a scan cannot tell an empty one from a set one. */
  hidesValue?: true;
  /** Each choice of a set takes a move of its own. */
  takesChoicesSingly?: true;
  /** Takes over a field that another widget has read, for search and filter. One box may give both ends of a range. */
  adopt?(field: FieldState & { widget: Widget }, labeller: Labeller): FieldState[] | undefined;
}

export interface SettableWidget extends Traits {
  /** Moves towards the wanted value. The caller reads the field again, and fails the call if it did not hold. */
  set(field: FieldState, wanted: Value, hands: Hands): ReadBack | Promise<ReadBack>;
}

export interface ControlWidget extends SettableWidget {
  /** Matches its controls, which are native, buttons, editable or have a role. */
  selector: string;
  /** Matches buttons that are its controls too. */
  buttons?: string;
  /** Of the widgets that match a control, the highest gets it. By default 0; the native controls have 1 and 2. */
  precedence?: number;
  /** Controls with the same key make one field. By default, each is a field. */
  groupKey?(control: Element): unknown;
  /** Given all the page's controls, tells which are only parts of this widget, and so no fields. */
  partsAmong?(controls: Element[], labeller: Labeller): (control: Element) => unknown;
  /** Undefined if they turn out to be no field. */
  read(controls: [Element, ...Element[]], labeller: Labeller): FieldState | FieldState[] | undefined;
}

export interface Landmarks {
  view: View;
  inventory: Inventory;
  labeller: Labeller;
  list: ResultList | undefined;
  pager: Pager | undefined;
}

/** One that is known by its place beside the results. Without `set`, its choices are followed as links. */
export interface PlacedWidget extends Traits, Partial<Pick<SettableWidget, 'set'>> {
  find(landmarks: Landmarks): Steps<FieldState[]>;
}

export type Widget = SettableWidget | PlacedWidget;
