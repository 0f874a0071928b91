import * as z from 'zod/mini';
import type { CensusRow } from '../../inspect/census.js';
import type { ForeignTool } from '../../inspect/foreign.js';
import type { FormEntry } from '../../inspect/forms.js';
import { RISK_ORDER } from '../../model/contract.js';
import type { Capability, Refusal } from '../../model/report.js';
import type { Crawl } from '../crawl/crawl.js';

export const LEVELS = ['MUST', 'SHOULD', 'MAY'] as const;
export type Level = (typeof LEVELS)[number];

export interface Finding {
  /** The same from one audit to the next. */
  id: string;
  level: Level;
  title: string;
  status: 'pass' | 'fail' | 'not_applicable' | 'not_checked';
  evidence: string[];
  /** For a failure: what is wrong, a page for each line of evidence, and every route that has some. */
  problem?: string;
  pages?: string[];
  routes?: string[];
  /** For a failure: a task to hand to a coding agent. */
  fixPrompt?: string;
}

export interface RouteReport {
  route: string;
  /** The pages that were visited. The census is of the first, and the other lists are of all. */
  pages: string[];
  title: string;
  tools: Capability[];
  refused: Refusal[];
  otherTools: Omit<ForeignTool, 'inputSchema'>[];
  forms: FormEntry[];
  census: CensusRow[];
}

export type Scorecard = Record<Level, { passed: number; failed: number }>;

export interface Audit extends Pick<Crawl, 'broken' | 'disallowed' | 'stoppedBy' | 'coverage'> {
  formatVersion: number;
  target: string;
  createdAt: string;
  productVersion: string;
  browserVersion: string;
  /** False where the script was added for the audit. */
  hasScript: boolean;
  scorecard: Scorecard;
  findings: Finding[];
  routes: RouteReport[];
  /** With `--baseline`. */
  changes?: Change[];
  /** With `--baseline`: the pages that are known and were not visited. `pages` has the first few. */
  notCompared?: { route: string; count: number; pages: string[] }[];
}

export interface Change {
  kind:
    | 'now_failing'
    | 'fixed'
    | 'evidence_added'
    | 'tool_added'
    | 'tool_removed'
    | 'tool_changed'
    | 'route_added'
    | 'route_removed'
    | 'form_added'
    | 'form_removed'
    | 'form_changed'
    | 'not_checked';
  detail: string;
}

const tool = z.object({
  name: z.string(),
  inputSchema: z.object({
    properties: z.record(
      z.string(),
      z.object({
        type: z.optional(z.unknown()),
        description: z.optional(z.unknown()),
        items: z.optional(z.object({ type: z.optional(z.unknown()) })),
      }),
    ),
  }),
  risk: z.object({ level: z.enum(RISK_ORDER) }),
});

const form = z.object({
  key: z.string(),
  label: z.string(),
  tool: z.optional(z.string()),
  action: z.optional(z.string()),
  fields: z.optional(z.array(z.string())),
  labels: z.optional(z.array(z.string())),
});

/** The part of a stored audit that a comparison needs. */
const baseline = z.object({
  formatVersion: z.int(),
  findings: z.array(
    z.object({
      id: z.string(),
      status: z.string(),
      evidence: z.array(z.string()),
      routes: z.optional(z.array(z.string())),
      pages: z.optional(z.array(z.string())),
    }),
  ),
  routes: z.array(
    z.object({
      route: z.string(),
      pages: z._default(z.array(z.string()), []),
      tools: z.array(tool),
      otherTools: z._default(z.array(z.object({ name: z.string() })), []),
      refused: z._default(z.array(z.object({ label: z.string(), code: z.string() })), []),
      /** Audits without this describe only the first page of each route. */
      forms: z.optional(z.array(form)),
    }),
  ),
  coverage: z.optional(z.object({ gaps: z.array(z.object({ route: z.optional(z.string()) })) })),
});

export type Baseline = z.infer<typeof baseline>;

export const AUDIT = { noun: 'audit', version: 1, schema: baseline };
