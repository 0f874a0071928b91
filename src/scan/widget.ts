// What a file in `src/widgets` provides, and what it is given.
import type { Steps } from '../dom/steps.js';
import type { View } from '../dom/view.js';
import type { Container } from '../dom/walk.js';
import type { Value } from '../model/schema.js';
import type { Choice, FieldState } from './field-state.js';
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
  /** The same for an element that is `contenteditable`, and has the focus. */
  write(editable: Element, text: string): void;
  /** Changes a native control by `edit`, and tells the page. */
  change(control: Element, edit: () => void): void;
  /** Clicks the field, or the one choice that brings it nearer to the wanted value. */
  pressChoice(field: FieldState, wanted: Value): void;
  /** Has a native select hold exactly these of its options. */
  select(control: Element, options: Element[]): void;
  /** Presses the left or right arrow key, or the down or up one, until the value is reached, or comes no nearer. */
  stepTo(element: Element, wanted: number, valueNow: () => number, isUpright?: boolean): Promise<void>;
  /**
   * Opens a list, types into its box if need be, and clicks the choice. If that is missing or reads like a command,
   * closes the list and ends the call.
   */
  pick(field: FieldState, label: string, choicesNow: (view: View) => Choice[]): Promise<void>;
  /** Looks at the page again and again, until what it sees passes or the time is up. Resolves to what it saw last. */
  waitFor<Seen>(look: (view: View) => Seen, passes: (seen: Seen) => unknown, ms: number): Promise<Seen>;
}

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
  /** Each choice of a set takes a move of its own. */
  takesChoicesSingly?: true;
  /** No move takes it back to having no value. */
  cannotBeEmptied?: true;
}

export interface ControlWidget extends Traits {
  /** Matches its controls. */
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
  read(controls: [Element, ...Element[]], labeller: Labeller): FieldState | undefined;
  /** Moves towards the wanted value. The caller reads the field again, and fails the call if it did not hold. */
  set(field: FieldState, wanted: Value, hands: Hands): void | Promise<void>;
}

export interface Landmarks {
  view: View;
  containers: Container[];
  list: ResultList | undefined;
  pager: Pager | undefined;
}

/** One that is known by its place beside the results, and is set by following one of its choices as a link. */
export interface LinkWidget extends Traits {
  find(landmarks: Landmarks): Steps<FieldState[]>;
}

export type Widget = ControlWidget | LinkWidget;
