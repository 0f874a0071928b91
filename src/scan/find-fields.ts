import { formOf } from '../dom/forms.js';
import { matches } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { groupBy, memoize } from '../model/collections.js';
import type { Field } from './field.js';
import type { Labeller } from './labels.js';
import type { ControlWidget } from './widget.js';

/**
 * Turns controls into fields, by the form that they belong to. Those outside any form are under `undefined`.
 * Each form is added to `fields` once it is whole, so what is there can be used even if the work is given up.
 */
export function* findFields(
  widgets: ControlWidget[],
  controls: Element[],
  labeller: Labeller,
  fields = new Map<Element | undefined, Field[]>(),
): Steps<typeof fields> {
  const ranked = widgets.toSorted((a, b) => (b.precedence ?? 0) - (a.precedence ?? 0));
  const widgetOf = memoize((control: Element) =>
    ranked.find(({ selector, buttons = selector }) => matches(control, selector) || matches(control, buttons)),
  );
  const partTests = widgets.flatMap((widget) => widget.partsAmong?.(controls, labeller) ?? []);
  yield;
  for (const [form, members] of groupBy(controls, formOf)) {
    const own: Field[] = [];
    if (!form) fields.set(form, own);
    for (const group of groupBy(members, (control) => widgetOf(control)?.groupKey?.(control) ?? control).values()) {
      const widget = partTests.some((isPart) => isPart(group[0])) ? undefined : widgetOf(group[0]);
      if (widget) own.push(...[widget.read(group, labeller) ?? []].flat().map((state) => ({ ...state, widget })));
      yield;
    }
    fields.set(form, own);
  }
  return fields;
}

/** The buttons that some widget takes for its controls. */
export function isWidgetButton(widgets: ControlWidget[], button: Element): boolean {
  return widgets.some(({ buttons }) => buttons && matches(button, buttons));
}
