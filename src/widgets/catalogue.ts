// Every widget, one line each. The order has no meaning.
export { combobox } from './combobox.js';
export { editable } from './editable.js';
export { facetLinks } from './facet-links.js';
export { optionGroup } from './option-group.js';
export { select } from './select.js';
export { slider } from './slider.js';
export { sortHeadings } from './sort-headings.js';
export { textBox } from './text-box.js';
export { tickBoxes } from './tick-boxes.js';
export { toggles } from './toggles.js';
