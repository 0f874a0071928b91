import { publicAddress } from '../classify/redact.js';
import { allWithheld, groupWithheld, refusalOf } from '../classify/withheld.js';
import type { Report } from '../model/report.js';
import type { Findings } from './selection.js';
import type { SharedRuntime } from './shared.js';

export function reportOn(
  { offer, kept, dropped }: Omit<Findings, 'candidates'>,
  runtime: Pick<SharedRuntime, 'isStopped' | 'nameOf' | 'otherTools'>,
): Report {
  const { url } = offer.page.view;
  const capabilities = kept.map(({ name, category, description, inputSchema, risk, confidence, evidence }) =>
    structuredClone({ name: runtime.nameOf(name), category, description, inputSchema, risk, confidence, evidence }),
  );
  return {
    url: url.origin + publicAddress(url, url),
    capabilities: runtime.isStopped ? [] : capabilities,
    refused: groupWithheld([...(offer.faults ?? []), ...allWithheld(offer), ...dropped]).map(refusalOf),
    otherTools: runtime.otherTools,
    ...(offer.page.partial && { partial: true }),
  };
}
