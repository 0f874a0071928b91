// The widgets that load only where a page may have one, one line each. `runtime/kit.ts` says what shows that.
export { columnFilter } from './column-filter.js';
export { combobox } from './combobox.js';
export { dateBox } from './date-box.js';
export { dateSegments } from './date-segments.js';
export { editable } from './editable.js';
export { menuButton } from './menu-button.js';
export { optionGroup } from './option-group.js';
export { select } from './select.js';
export { slider } from './slider.js';
export { sortHeadings } from './sort-headings.js';
export { spinBox } from './spin-box.js';
export { toggles } from './toggles.js';
