// The root of the chunk that loads when a control first needs one of these.
export { enterDate } from './enter-date.js';
export { enterRange } from './enter-range.js';
export { pick } from './pick.js';
export { slide, spinDate } from './slide.js';
