import { distinct, type Ground } from '../model/clue.js';
import { once } from '../model/collections.js';
import type { Refusal } from '../model/report.js';
import { allWithheld, groupWithheld, refusalOf } from '../offer/withheld.js';
import type { Findings } from '../runtime/selection.js';
import type { Basis } from '../runtime/shared.js';
import type { Descriptor } from '../tools/descriptor.js';
import { elementsBehind } from './hiding.js';
import { snippetsForRefusal, snippetsForTool, type Snippet } from './snippets.js';
import { findingsByTool } from './tool-findings.js';

interface Located {
  elements: Element[];
  snippets(): Snippet[];
}

export type ExposedTool = Descriptor & Located & { grounds: Ground[] };
export type WithheldGroup = Refusal & Located & { rules: string[] };

/** The report, with the elements behind each entry. */
export interface Exposure {
  tools: ExposedTool[];
  withheld: WithheldGroup[];
}

export function exposureOf(findings: Findings, basis: Basis): Exposure {
  const found = findingsByTool(findings.offer);
  return {
    tools: findings.kept.map((tool) => ({
      ...tool,
      elements: elementsBehind(tool.element, found.get(tool.name)),
      grounds: distinct(found.get(tool.name)?.grounds ?? []),
      snippets: once(() => snippetsForTool(basis, findings.offer, tool)),
    })),
    withheld: groupWithheld([
      ...(findings.offer.faults ?? []),
      ...allWithheld(findings.offer),
      ...findings.dropped,
    ]).map((group) => ({
      ...refusalOf(group),
      rules: [...new Set(group.flatMap(({ rule }) => rule ?? []))],
      elements: group.flatMap(({ element }) => element ?? []),
      snippets: once(() => snippetsForRefusal(findings.offer.page.tree, group)),
    })),
  };
}
