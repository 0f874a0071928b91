import type { Report } from '../model/report.js';
import { allWithheld, groupWithheld, refusalOf } from '../offer/withheld.js';
import { publicAddress } from '../safety/redact.js';
import type { Findings } from './selection.js';
import type { SharedRuntime } from './shared.js';

export function reportOn(
  { offer, kept, dropped }: Omit<Findings, 'candidates'>,
  runtime: Pick<SharedRuntime, 'isStopped' | 'nameOf' | 'otherTools'>,
): Report {
  const { url } = offer.page.tree;
  const capabilities = kept.map(({ name, category, description, inputSchema, risk, confidence, evidence, source }) =>
    structuredClone({
      name: runtime.nameOf(name),
      category,
      description,
      inputSchema,
      risk,
      confidence,
      evidence,
      ...(source && { source }),
    }),
  );
  return {
    url: url.origin + publicAddress(url, url),
    capabilities: runtime.isStopped ? [] : capabilities,
    refused: groupWithheld([...(offer.faults ?? []), ...allWithheld(offer), ...dropped]).map(refusalOf),
    otherTools: runtime.otherTools,
    ...(offer.page.partial && { partial: true }),
  };
}
