import { showInspector } from '../../components/inspector/show.js';
import type { CustomTool } from '../model/custom-tool.js';
import type { Report } from '../model/report.js';
import type { Run } from '../model/run.js';
import type { Options } from '../model/settings.js';
import { join } from '../runtime/join.js';
import { findingsOf, reportNow } from '../runtime/own-scan.js';
import { reportOn } from '../runtime/report.js';

export type { Answer, AnswerError, ErrorCode, Facts, PageItem, ResultItem, Results, Status } from '../model/answer.js';
export type { CustomTool } from '../model/custom-tool.js';
export type { Hint, ReadsHint } from '../model/hint.js';
export type { RefusalCode } from '../model/refusals.js';
export type { Capability, OtherTool, Refusal, Report } from '../model/report.js';
export type { Risk, RiskLevel, SideEffect } from '../model/risk.js';
export type { Run } from '../model/run.js';
export type { Options } from '../model/settings.js';
export { defineTool, type ToolDefinition } from '../tools/custom/define-tool.js';

export interface Wcc {
  /** Resolves once the tools are registered. It never rejects. */
  readonly ready: Promise<void>;
  /** The latest calls in this tab, oldest first. */
  readonly runs: Run[];
  /** What the page offered and withheld at the last scan. */
  report(): Report;
  rescan(): Promise<Report>;
  /** Adds a tool made with `defineTool`, until the signal aborts. Throws if its name is taken. */
  register(tool: CustomTool, options?: { signal?: AbortSignal }): void;
  /** Ends the page's runtime, whoever started it, and unregisters every tool. */
  stop(): void;
}

/** Starts the page's runtime, or joins it if the script tag or the element has started it. */
export function start(options: Options = {}): Wcc {
  if (typeof document === 'undefined')
    throw new Error('start: there is no document. Call it in the browser, for example in an effect.');
  const runtime = join({ options: () => options, showInspector });
  const report = (): Report => runtime.report() ?? reportOn(findingsOf(runtime), runtime);
  return {
    ready: runtime.rescan(),
    get runs() {
      return runtime.runs;
    },
    report,
    rescan: () => runtime.rescan().then(report),
    register: (tool, { signal } = {}) => runtime.register(tool, signal),
    stop: () => runtime.stop(),
  };
}

/** What the page would offer and withhold. It registers nothing and changes nothing. */
export function scan(options: Options = {}): Report {
  return reportNow(options);
}
