import { allWithheld, groupWithheld, refusalOf } from '../classify/withheld.js';
import type { Ground } from '../model/clue.js';
import { groupBy } from '../model/collections.js';
import type { Refusal } from '../model/report.js';
import { learnEverything } from '../runtime/learn-everything.js';
import type { Findings } from '../runtime/selection.js';
import { CLUE_REASONS } from '../scan/clue-reasons.js';
import type { Descriptor } from '../tools/descriptor.js';
import type { Finding } from '../tools/tool.js';
import { snippetsForRefusal, snippetsForTool, type Snippet } from './snippets.js';
import { findingsByTool } from './tool-findings.js';

interface Located {
  elements: Element[];
  snippets(): Snippet[];
}

const reasons: Record<string, string> = CLUE_REASONS;

export type ExposedTool = Descriptor & Located & { grounds: Ground[] };
export type WithheldGroup = Refusal & Located & { rules: string[] };

/** The report, with the elements behind each entry. */
export interface Exposure {
  tools: ExposedTool[];
  withheld: WithheldGroup[];
}

function elementsBehind({ element }: Descriptor, finding: Finding | undefined): Element[] {
  const parts = finding?.target ? finding.target.properties.map(({ field }) => field.element) : finding?.controls;
  return (parts?.length ? parts : [element]).filter((each) => each !== undefined);
}

export function exposureOf(findings: Findings): Exposure {
  learnEverything();
  const found = findingsByTool(findings.offer);
  return {
    tools: findings.kept.map((tool) => ({
      ...tool,
      elements: elementsBehind(tool, found.get(tool.name)),
      grounds: [...groupBy(found.get(tool.name)?.grounds ?? [], ({ id }) => id).values()].map(
        ([{ id, reason = reasons[id] }]) => ({ id, reason }),
      ),
      snippets: () => snippetsForTool(tool),
    })),
    withheld: groupWithheld([...allWithheld(findings.offer), ...findings.dropped]).map((group) => ({
      ...refusalOf(group),
      rules: [...new Set(group.flatMap(({ rule }) => rule ?? []))],
      elements: group.flatMap(({ element }) => element ?? []),
      snippets: () => snippetsForRefusal(group),
    })),
  };
}
