// A box for text that is not a native control.
import { labelText } from '../dom/names.js';
import { matches } from '../dom/node.js';
import { isAriaRequired } from '../scan/aria-choices.js';
import type { ControlWidget } from '../scan/widget.js';

export const editable: ControlWidget = {
  selector:
    '[role=searchbox i],[role=textbox i],[contenteditable]:not([contenteditable=false i],a,button,label,summary,iframe,[role=button],[role=link])',
  precedence: -1,
  read([element], labeller) {
    if (!matches(element, '[contenteditable]:not([contenteditable=false i])')) return undefined;
    const [labels, value] = [labeller.names(element), labelText(labeller.view, element)];
    return { type: 'text', element, labels, choices: [], required: isAriaRequired(element), value };
  },
  set({ element }, wanted, hands) {
    hands.focus(element);
    hands.write(element, String(wanted));
  },
  asQueryBox: (field) => field,
};
