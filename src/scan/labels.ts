import { inputType } from '../dom/forms.js';
import { ariaName, groupName, labelText, textBeside } from '../dom/names.js';
import { attribute, byId, hasAttribute, matches, rootOf } from '../dom/node.js';
import { closest, lineage, surroundings } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { groupBy, once } from '../model/collections.js';
import { tidy } from '../model/text.js';

export interface Labeller {
  view: View;
  /** The `<label>` elements of a control. */
  elements(control: Element): Element[];
  /** Everything that the page calls a control, the best name first. */
  names(control: Element): string[];
  /** What the page calls a group of controls. */
  groupNames(members: Element[]): string[];
}

const clean = (names: string[]): string[] =>
  [...new Set(names.map((name) => tidy(name).replace(/[\s:：*]+$/, '')))].filter(Boolean);

function commonAncestor(elements: Element[]): Element | undefined {
  const others = new Set(lineage(elements.at(-1) as Element));
  return elements[0] && lineage(elements[0]).find((near) => others.has(near));
}

/** `control.labels` searches the whole document for each control, so the labels are indexed once instead. */
export function labellerOf(view: View, labels: Element[]): Labeller {
  const byTarget = once(() => groupBy(labels, (label) => attribute(label, 'for')));
  const elements = (control: Element): Element[] => {
    const id = attribute(control, 'id');
    // With a duplicate id, the label that is meant is the one in the same form.
    const isMeant = (label: Element): boolean =>
      rootOf(label) === rootOf(control) &&
      (byId(label, id) === control || closest(label, 'form') === closest(control, 'form'));
    const wrapper = closest(control, 'label');
    return [
      ...((id && byTarget().get(id)?.filter(isMeant)) || []),
      ...(wrapper && !hasAttribute(wrapper, 'for') ? [wrapper] : []),
    ];
  };
  return {
    view,
    elements,
    names(control) {
      const stated = clean([
        ariaName(view, control),
        ...elements(control)
          .filter((label) => view.concealment(label) !== 'removed')
          .map((label) => labelText(view, label)),
        ...['placeholder', 'aria-placeholder', 'title'].map((name) => attribute(control, name)),
      ]);
      const side = /^(checkbox|radio)$/.test(inputType(control)) ? 'after' : 'before';
      return stated.length > 0 ? stated : clean([textBeside(view, control, side)]);
    },
    groupNames(members) {
      const holder = commonAncestor(members);
      if (!holder || !members[0]) return [];
      const group = surroundings(holder, 4).find((near) => matches(near, 'fieldset,[role=group],[role=radiogroup]'));
      const name = matches(holder, 'form,body') ? '' : groupName(view, group ?? holder);
      return clean([name || textBeside(view, closest(members[0], 'label') ?? members[0], 'before')]);
    },
  };
}
