import type { ErrorCode, Status } from './answer.js';

/** One call, as the runtime saw it. */
export interface Run {
  id: string;
  tool: string;
  /** ISO 8601. */
  startedAt: string;
  durationMs: number;
  /** Where the call began. */
  url: string;
  /** The arguments. Free text given to a tool that writes is left out. */
  input: Record<string, unknown>;
  steps: string[];
  /** What was observed, if anything. */
  effect?: string;
  status: Status;
  errorCode?: ErrorCode;
}
