import { addOptIns } from '../classify/opt-ins.js';
import { publicAddress } from '../classify/redact.js';
import { allWithheld, groupWithheld, refusalOf } from '../classify/refusals.js';
import { optInsIn, optionsIn } from '../dom/settings.js';
import { finish } from '../dom/steps.js';

import type { OtherTool, Report } from '../model/report.js';
import { mergeSettings, type Options } from '../model/settings.js';
import { describeWrite } from '../tools/describe-write.js';
import { describeOffer } from '../tools/descriptors.js';
import { declaredTools } from '../webmcp/registry.js';
import type { Findings, Runtime } from './runtime.js';
import { survey } from './survey.js';
import { withinLimits } from './toolset.js';

function reportOn(
  { offer, kept, dropped }: Omit<Findings, 'candidates'>,
  nameOf: (tool: string) => string,
  otherTools: OtherTool[],
): Report {
  const { url } = offer.page.view;
  const capabilities = kept.map(({ name, category, description, inputSchema, risk, confidence, evidence }) =>
    structuredClone({ name: nameOf(name), category, description, inputSchema, risk, confidence, evidence }),
  );
  const refused = groupWithheld([...allWithheld(offer), ...dropped]).map(refusalOf);
  return {
    url: url.origin + publicAddress(url, url),
    capabilities,
    refused,
    otherTools,
    ...(offer.page.partial && { partial: true }),
  };
}

export function reportOf(runtime: Runtime): Report {
  const findings = runtime.findings();
  return reportOn(
    runtime.isStopped ? { ...findings, kept: [] } : findings,
    (tool) => runtime.nameOf(tool),
    runtime.otherTools,
  );
}

/** The report of a scan that has no runtime behind it. */
export function reportOnce(options: Options): Report {
  const settings = mergeSettings([options, ...optionsIn(document)]);
  const offer = finish(
    survey(
      { settings, addOptIns: (draft) => addOptIns(draft, optInsIn(document)), hadResults: false },
      { results: [] },
    ),
  );
  return reportOn(
    { offer, ...withinLimits(describeOffer(offer, offer.writes.map(describeWrite)), settings) },
    (tool) => settings.prefix + tool,
    declaredTools(),
  );
}
