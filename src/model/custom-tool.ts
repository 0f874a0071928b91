import type { AnswerError } from './answer.js';
import type { SideEffect } from './risk.js';
import type { InputSchema } from './schema.js';

/** An application's own function as a tool. Make one with `defineTool`. */
export interface CustomTool {
  readonly name: string;
  readonly description: string;
  readonly sideEffect: SideEffect;
  readonly inputSchema: InputSchema;
  readonly parse: (input: unknown) => Promise<{ value: unknown } | { error: AnswerError }>;
  readonly execute: (input: never, context: { signal: AbortSignal }) => unknown;
}
