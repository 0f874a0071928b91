import { allWithheld, groupWithheld, refusalOf } from '../classify/refusals.js';
import type { Target } from '../classify/target.js';
import { learn } from '../lexicon/match.js';
import { NON_LATIN } from '../lexicon/words/non-latin.js';
import type { Refusal } from '../model/report.js';
import type { Findings } from '../runtime/runtime.js';
import type { Descriptor } from '../tools/descriptors.js';
import { snippetsForRefusal, snippetsForTool, type Snippet } from './snippets.js';

interface Located {
  elements: Element[];
  snippets(): Snippet[];
}

export type ExposedTool = Descriptor & Located;
export type WithheldGroup = Refusal & Located;

/** The report, with the elements behind each entry. */
export interface Exposure {
  tools: ExposedTool[];
  withheld: WithheldGroup[];
}

function elementsBehind({ offer }: Findings, { name, element }: Descriptor): Element[] {
  const targets: Target[] = [...offer.searches, ...offer.filters, ...offer.writes];
  const fields = targets.find((target) => target.name === name)?.properties.map(({ field }) => field.element);
  if (name === 'go_to_page') return offer.page.pager?.elements ?? [];
  return fields?.length ? fields : element ? [element] : [];
}

export function exposureOf(findings: Findings): Exposure {
  learn(NON_LATIN);
  return {
    tools: findings.kept.map((tool) => ({
      ...tool,
      elements: elementsBehind(findings, tool),
      snippets: () => snippetsForTool(tool),
    })),
    withheld: groupWithheld([...allWithheld(findings.offer), ...findings.dropped]).map((group) => ({
      ...refusalOf(group),
      elements: group.flatMap(({ element }) => element ?? []),
      snippets: () => snippetsForRefusal(group),
    })),
  };
}
