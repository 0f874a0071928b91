import type { RefusalCode } from './refusals.js';
import type { Risk } from './risk.js';
import type { InputSchema } from './schema.js';

export type Category = 'search' | 'filter' | 'paginate' | 'navigate' | 'read' | 'write' | 'custom';

export interface Capability {
  name: string;
  category: Category;
  description: string;
  inputSchema: InputSchema;
  risk: Risk;
  /** From 0 to 1: how much the evidence says. It ranks; it is not a probability. */
  confidence: number;
  evidence: string[];
  /** Present on a tool that comes from the file of `wcc learn`. */
  source?: 'learned';
}

/** Something that is withheld from agents. Like refusals are one entry with a count. */
export interface Refusal {
  label: string;
  code: RefusalCode;
  message: string;
  risk: Risk;
  count: number;
}

/** A tool that another script, or a form with `toolname`, has registered. */
export interface OtherTool {
  name: string;
  description: string;
}

export interface Report {
  url: string;
  capabilities: Capability[];
  refused: Refusal[];
  otherTools: OtherTool[];
  /** Present when the page is past a limit of size or nesting, so that only part of it was scanned. */
  partial?: true;
}
