// The widgets that load with every scan, one line each. The rest are in `composites.ts`. The order has no meaning.
export { facetLinks } from './facet-links.js';
export { textBox } from './text-box.js';
export { tickBoxes } from './tick-boxes.js';
