import type { Driver } from './driver.js';
import { announceChange } from './events.js';

export const selectDriver: Driver = ({ element, choices, type }, wanted, { act }) =>
  act(() => {
    const labels = [wanted].flat();
    const chosen = new Set(
      choices.filter(({ label }) => labels.includes(label)).map((choice) => choice.element as HTMLOptionElement),
    );
    const select = element as HTMLSelectElement;
    if (type === 'many') for (const option of select.options) option.selected = chosen.has(option);
    else select.selectedIndex = [...chosen][0]?.index ?? 0;
    announceChange(element);
  });
