// The root of the chunk that loads only where the page has a `<wcc-tool>`.
export { addOptIns } from '../classify/opt-ins.js';
export { describeWrite } from '../tools/write/describe.js';
