// A page may load several copies of this code: a script tag, an import, the command line's probe. They meet here.
import type { SeenLists } from '../detect/list/result-list.js';
import type { Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import { RUNTIME_KEY } from '../model/keys.js';
import type { Learned } from '../model/learned.js';
import type { OptIn } from '../model/opt-in.js';
import type { OtherTool, Report } from '../model/report.js';
import type { Run } from '../model/run.js';
import type { Options } from '../model/settings.js';
import { VERSION } from '../model/version.js';
import type { Withheld } from '../safety/verdict.js';
import type { Descriptor } from '../tools/descriptor.js';

/** A way into the runtime: the script tag, an element, or a call of `start`. */
export interface Source {
  options(): Options;
  optIns?(): OptIn[];
  isTag?: true;
  /** Where events are dispatched, so that they reach its listeners on their way to the window. */
  element?: Element;
  /** Called at each scan with whether the settings ask for the inspector. */
  showInspector(isWanted: boolean): void;
}

/** What a scan goes by, besides the page. With it, another copy can make the same scan. */
export interface Basis {
  options: Options[];
  optIns: OptIn[];
  learned?: Learned;
  seenLists: SeenLists;
  /** Whether this page has shown results before. */
  hadResults: boolean;
}

export interface Selection {
  /** The tools before the manifest has had its say. */
  candidates: Descriptor[];
  kept: Descriptor[];
  dropped: Withheld[];
}

export interface SharedRuntime {
  readonly version: string;
  readonly isStopped: boolean;
  /** True between a call's answer and the page load that it has started. */
  readonly isLeaving: boolean;
  readonly basis: Basis;
  readonly runs: Run[];
  readonly hiddenValues: string[];
  readonly otherTools: OtherTool[];
  readonly toolSetChanges: number;
  readonly warnings: string[];
  /** The name under which a tool is, or would be, registered. */
  nameOf(tool: string): string;
  attach(source: Source): void;
  detach(source: Source): void;
  register(tool: CustomTool, signal?: AbortSignal): void;
  rescan(): Promise<void>;
  /** The tools that the last scan found. */
  findings(): Selection;
  /** Undefined until the first scan. */
  report(): Report | undefined;
  /** Calls a tool by its own name, without a prefix, as the browser would. */
  execute(tool: string, input: unknown, signal?: AbortSignal): Promise<Answer>;
  stop(): void;
}

const KEY = Symbol.for(RUNTIME_KEY);

/** The runtime that was last started here, which may have stopped or be of another version. */
export const anyRuntime = (): SharedRuntime | undefined => Reflect.get(document, KEY) as SharedRuntime | undefined;

export function runningRuntime(): SharedRuntime | undefined {
  const runtime = anyRuntime();
  return runtime?.version === VERSION && !runtime.isStopped ? runtime : undefined;
}

export function share(runtime: SharedRuntime): void {
  Object.defineProperty(document, KEY, { value: runtime, configurable: true });
}
