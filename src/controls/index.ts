import type { Widget } from '../scan/field.js';
import { comboboxDriver } from './combobox.js';
import type { Driver } from './driver.js';
import { editableDriver } from './editable.js';
import { pressDriver } from './press.js';
import { selectDriver } from './select.js';
import { sliderDriver } from './slider.js';
import { textDriver } from './text.js';

export const DRIVERS: Record<Widget, Driver> = {
  text: textDriver,
  editable: editableDriver,
  select: selectDriver,
  press: pressDriver,
  links: pressDriver,
  combobox: comboboxDriver,
  slider: sliderDriver,
};
