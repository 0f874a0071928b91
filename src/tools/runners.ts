import { toolOf } from './built-in.js';
import { runner as choose } from './choose/run.js';
import type { ToolName } from './definitions.js';
import { runner as describePage } from './describe-page/run.js';
import type { Descriptor } from './descriptor.js';
import { runner as filter } from './filter/run.js';
import { runner as find } from './find/run.js';
import { runner as goToPage } from './go-to-page/run.js';
import { runner as navigate } from './navigate/run.js';
import { runner as openResult } from './open-result/run.js';
import { runner as readPage } from './read-page/run.js';
import { runner as readResults } from './read-results/run.js';
import { runner as search } from './search/run.js';
import type { Runner } from './tool.js';
import { runner as write } from './write/run.js';

const RUNNERS: Record<ToolName, Runner> = {
  choose,
  describe_page: describePage,
  filter,
  go_to_page: goToPage,
  navigate,
  open_result: openResult,
  read_page: readPage,
  read_results: readResults,
  search,
};

/** An application's own function has none. */
export function runnerOf(descriptor: Descriptor): Runner | undefined {
  const tool = toolOf(descriptor);
  return descriptor.kind === 'write' ? write : descriptor.kind === 'find' ? find : tool && RUNNERS[tool.name];
}
