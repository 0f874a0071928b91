import type { ModelContext } from './context.js';

type ExecuteTool = NonNullable<ModelContext['executeTool']>;

/** Puts `wrapper` around the `executeTool` of a polyfill that we have installed. */
export function wrapExecuteTool(
  context: ModelContext | undefined,
  wrapper: (execute: ExecuteTool, ...call: Parameters<ExecuteTool>) => Promise<unknown>,
): void {
  const execute = context?.executeTool?.bind(context);
  if (context && execute) context.executeTool = (...call) => wrapper(execute, ...call);
}
