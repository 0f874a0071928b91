// What a built-in tool provides besides its definition: a finder for the scan, and a runner for its calls.
import type { Call } from '../act/call.js';
import type { Page } from '../detect/page.js';
import type { Answer } from '../model/answer.js';
import type { Ground } from '../model/clue.js';
import type { InputSchema } from '../model/schema.js';
import type { Offer } from '../offer/offer.js';
import type { Target } from '../offer/target.js';
import type { Definition, ToolName } from './definitions.js';

/** Something on a page for a tool to act on. Each finding is registered as one tool. */
export interface Finding {
  /** Why it is offered, as the report says it. */
  evidence: string[];
  /** The rules and clues behind that. */
  grounds?: Ground[];
  /** The fields that it sets. Its name and confidence are then the target's. */
  target?: Target;
  /** Where it is on the page. */
  element?: Element;
  /** What it presses, besides the target's fields. */
  controls?: (Element | undefined)[];
  /** These replace the tool's own. */
  description?: string;
  inputSchema?: InputSchema;
  /** It is among the first to be dropped where there are too many. */
  isSpare?: boolean;
}

/** What a runner found when it looked for its target again, with the schema that holds there. */
export interface Binding {
  inputSchema: InputSchema;
  target?: Target;
}

export type Input = Record<string, unknown>;

export interface Runner<Checked = unknown, Bound extends Binding | undefined = Binding | undefined> {
  /** For a tool whose schema depends on the page: finds its target again, before the input is checked. */
  bind?(call: Call, input: unknown): Promise<Bound>;
  /** Mends input that agents often get slightly wrong, before it is checked. */
  tolerate?(input: unknown): unknown;
  /** Throw `refused`, `stale` or `failed` to end the call early. The answer is capped afterwards. */
  run(call: Call, input: Checked, bound: Bound): Promise<Answer>;
  /** An input that should work on this page, for `wcc verify`. By default, one is made up from the schema. */
  sample?(offer: Offer, name: string, inputSchema: InputSchema): Input | undefined;
}

export interface Finder {
  find(offer: Offer): Finding[];
  /** Whether a safe link is this tool's to follow. */
  takesLink?(page: Page, link: Element): boolean;
}

export type Tool = Definition & Finder & { name: ToolName };
