// The root of the chunk that loads only where the page has a `<wcc-tool>`. It exports all that other chunks take from
// it, so that the bundler keeps these names, and a retry by the chunk's address finds them.
export { addOptIns } from '../classify/opt-ins.js';
export * from '../dom/text.js';
export { READING_MARKUP } from '../lexicon/reading-markup.js';
export { describeWrite, writeSchema } from '../tools/describe-write.js';
