import { isValidSelector } from '../dom/node.js';
import { TOOL_NAME } from '../model/opt-in.js';
import type { Settings } from '../model/settings.js';
import { isListable } from '../tools/definitions.js';

/** What is wrong with the settings, where that is bad enough to register nothing. */
export function faultIn({ load, exclude, prefix, tools = [] }: Settings): string | undefined {
  const mode = load.find((each) => !/^(eager|on-demand)$/i.test(each));
  const selector = exclude.find((each) => !isValidSelector(each));
  const unknown = tools.find((tool) => !isListable(tool));
  return (
    (mode && `load must be eager or on-demand, not ${mode}`) ||
    (selector && `exclude is not a valid CSS selector: ${selector}`) ||
    (prefix && !TOOL_NAME.test(prefix) && 'prefix may hold only letters, digits, "_", "-" and "."') ||
    (unknown && `tools names a tool that does not exist: ${unknown}`)
  );
}
