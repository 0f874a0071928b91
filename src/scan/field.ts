import type { FieldState } from './field-state.js';
import type { ControlWidget, Widget } from './widget.js';

/** One thing that can be set: a control, or a group of them that acts as one. */
export interface Field extends FieldState {
  widget: Widget;
}

export const hasControls = (widget: Widget): widget is ControlWidget => 'selector' in widget;

/** Whether its choices are links, which a call follows one by one. */
export const isSetByLinks = ({ widget }: Field): boolean => !widget.set;

export const elementsOf = ({ element, choices, widget }: Field): Element[] =>
  widget.hidesChoices ? [element] : [element, ...choices.map((choice) => choice.element)];

/** The field as the box that takes a search's query, if it can be that. */
export const asQueryBox = (field: Field): Field | undefined => field.widget.asQueryBox?.(field);
