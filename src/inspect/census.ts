import { elementsOf } from '../controls/field.js';
import { isReachable } from '../detect/openers.js';
import { groupBy } from '../model/collections.js';
import { REFUSALS } from '../model/refusals.js';
import { shorten } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { allWithheld } from '../offer/withheld.js';
import { isNavigable } from '../safety/link-rules.js';
import { withoutSecrets } from '../safety/secrets.js';
import { BUILT_IN } from '../tools/built-in.js';
import type { Finding } from '../tools/tool.js';
import { formOf, inputType } from '../tree/forms.js';
import { isDisabled } from '../tree/roles.js';
import { lineage } from '../tree/structure.js';
import { labelsFor } from '../tree/titles.js';
import { findingsByTool } from './tool-findings.js';

/** Interactive elements that map to the same tool, or to the same reason for having none. */
export interface CensusRow {
  tool?: string;
  reason?: string;
  count: number;
  examples: string[];
}

type Mapping = Pick<CensusRow, 'tool' | 'reason'>;

function toolsByElement(offer: Offer): Map<Element | undefined, string> {
  const findings = [...findingsByTool(offer)];
  const claims = (elementsIn: (finding: Finding) => (Element | undefined)[]): [Element | undefined, string][] =>
    findings.flatMap(([name, finding]) =>
      elementsIn(finding).map((element): [Element | undefined, string] => [element, name]),
    );
  const set = claims(
    ({ target }) => target?.properties.flatMap(({ field, submitter }) => [...elementsOf(field), submitter]) ?? [],
  );
  // The first claim on an element counts.
  return new Map([...set, ...claims(({ controls = [] }) => controls)].reverse());
}

/** Maps every interactive element of a page to a tool or to a written reason. `offered` are the tools that register. */
export function censusOf(offer: Offer, offered: string[]): CensusRow[] {
  const { page, closed } = offer;
  const { controls, links, buttons, frames } = page.inventory;
  const tools = toolsByElement(offer);
  const reasons = new Map(allWithheld(offer).map(({ element, code }) => [element, REFUSALS[code]]));
  const [linkSet, buttonSet] = [new Set(links), new Set(buttons)];

  const mappingOf = (element: Element): Mapping => {
    if (closed) return { reason: REFUSALS[closed.code] };
    const isLink = linkSet.has(element);
    const own = tools.get(element);
    const refusal =
      isLink || own
        ? reasons.get(element)
        : [...lineage(element), formOf(element)].map((near) => near && reasons.get(near)).find(Boolean);
    if (refusal) return { reason: refusal };
    const tool =
      own ??
      (isLink && isNavigable(page, element)
        ? BUILT_IN.find((each) => each.takesLink?.(page, element))?.name
        : undefined);
    if (tool)
      return offered.includes(tool)
        ? { tool }
        : { reason: `It belongs to ${tool}, which a setting or a limit leaves out.` };
    if (!isReachable(page.tree, element)) return { reason: REFUSALS.hidden };
    if (isDisabled(element)) return { reason: 'It is disabled.' };
    if (isLink) return { reason: 'It has no label that an agent could ask for.' };
    return { reason: buttonSet.has(element) ? REFUSALS.scripted : REFUSALS.no_evidence };
  };
  const labelOf = (element: Element): string =>
    page.tree.isRendered(element)
      ? shorten(
          withoutSecrets(
            (controls.includes(element) ? labelsFor(page.tree, element) : page.link(element).wording)[0] ?? '',
          ),
          40,
        )
      : '';

  const elements = [...controls.filter((control) => inputType(control) !== 'hidden'), ...links, ...buttons, ...frames];
  const mapped = elements.map((element) => ({ element, ...mappingOf(element) }));
  return [...groupBy(mapped, ({ tool, reason }) => tool ?? reason).values()]
    .map((group) => ({
      tool: group[0].tool,
      reason: group[0].reason,
      count: group.length,
      examples: [...new Set(group.slice(0, 20).map(({ element }) => labelOf(element)))].filter(Boolean).slice(0, 3),
    }))
    .sort((a, b) => Number(!a.tool) - Number(!b.tool) || b.count - a.count);
}
