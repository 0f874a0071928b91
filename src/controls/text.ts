import type { Driver } from './driver.js';
import { focus, type } from './events.js';

export const textDriver: Driver = ({ element }, wanted, { act }) =>
  act(() => {
    focus(element);
    type(element, String(wanted));
  });
