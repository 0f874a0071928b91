// Every built-in tool, one line each. The order has no meaning.
export { choose } from './choose/tool.js';
export { describePage } from './describe-page/tool.js';
export { filter } from './filter/tool.js';
export { goToPage } from './go-to-page/tool.js';
export { navigate } from './navigate/tool.js';
export { openResult } from './open-result/tool.js';
export { readPage } from './read-page/tool.js';
export { readResults } from './read-results/tool.js';
export { search } from './search/tool.js';
