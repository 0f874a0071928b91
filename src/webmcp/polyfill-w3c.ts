import { installWebMCP } from '@w3c/webmcp-polyfill';
import { findContext } from './context.js';
import { wrapExecuteTool } from './execute-tool.js';

export function install(): void {
  installWebMCP();
  // It takes only an object, and agents that were written for an earlier draft pass JSON text.
  wrapExecuteTool(findContext(), async (execute, tool, input, options) =>
    execute(tool, typeof input === 'string' ? JSON.parse(input) : input, options),
  );
}
