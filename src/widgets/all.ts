import type { Widget } from '../scan/widget.js';
import { columnFilter } from './column-filter.js';
import { combobox } from './combobox.js';
import { dateBox } from './date-box.js';
import { dateSegments } from './date-segments.js';
import { editable } from './editable.js';
import { facetLinks } from './facet-links.js';
import { menuButton } from './menu-button.js';
import { optionGroup } from './option-group.js';
import { select } from './select.js';
import { slider } from './slider.js';
import { sortHeadings } from './sort-headings.js';
import { spinBox } from './spin-box.js';
import { textBox } from './text-box.js';
import { tickBoxes } from './tick-boxes.js';
import { toggles } from './toggles.js';

/** Every kind of control that the scan knows. Of two that claim one with the same precedence, the earlier gets it. */
export const WIDGETS: Widget[] = [
  facetLinks,
  textBox,
  tickBoxes,
  columnFilter,
  combobox,
  dateBox,
  dateSegments,
  editable,
  menuButton,
  optionGroup,
  select,
  slider,
  sortHeadings,
  spinBox,
  toggles,
];
