import { fromDocument } from '../dom/node.js';
import type { Driver } from './driver.js';
import { focus, press } from './events.js';

export const editableDriver: Driver = ({ element }, wanted, { act }) =>
  act(() => {
    focus(element);
    // Without the focus, the text would land in whatever else has it.
    if (!element.matches(':focus')) return;
    getSelection()?.selectAllChildren(element);
    // Only this command makes the events that rich-text editors follow.
    fromDocument(document, 'execCommand').call(document, wanted ? 'insertText' : 'delete', false, String(wanted));
    press(element, 'End');
  });
