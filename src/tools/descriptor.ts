import type { Capability } from '../model/report.js';
import { riskOf, type SideEffect } from '../model/risk.js';
import { shorten, tidy } from '../model/text.js';
import type { Target } from '../offer/target.js';
import { annotationsFor, titleOf, type Definition, type Listing } from './definitions.js';
import type { Finding } from './tool.js';

/** What agents are told about one tool on one page, and what we keep beside that. */
export interface Descriptor extends Capability, Listing {
  /** `write`, `custom`, `find`, or for one with a target, the name of the built-in tool that runs it. Otherwise `fixed`. */
  kind: string;
  /** Whether it stays registered after the page stops offering it. An owner's tool ends when it is removed. */
  isBuiltIn: boolean;
  element?: Element;
  /** Set under `approved-only`, where a call may use no property beyond this schema's. */
  isPinned?: true;
  /** Not to be read by another copy of this code, which has a tree of its own. */
  finding?: Finding;
}

export function describe(
  tool: Definition & { name: string },
  finding: Finding,
  sideEffect: SideEffect = tool.category === 'read' ? 'none' : 'local',
): Descriptor {
  const { target, evidence, description = tool.description, inputSchema = tool.inputSchema } = finding;
  const { name } = target ?? tool;
  const reads = tool.category === 'read';
  return {
    name,
    title: titleOf(name),
    category: tool.category,
    description: shorten(tidy(description), 500),
    inputSchema,
    risk: riskOf(sideEffect),
    confidence: target ? Math.round(target.confidence * 100) / 100 : reads ? 1 : 0.9,
    evidence,
    kind: target ? tool.name : 'fixed',
    annotations: annotationsFor(tool.category),
    isBuiltIn: target?.description === undefined,
    element: finding.element ?? target?.properties[0]?.field.element,
    finding,
  };
}

/** The finding of a tool that sets a target's fields. */
export function findingOf(target: Target): Finding {
  const { grounds, description } = target;
  return {
    target,
    grounds,
    evidence: [...new Set(grounds.flatMap(({ reason }) => reason ?? []))],
    description: description || undefined,
  };
}
