// Scans that this copy makes for itself, in one go, where no runtime of its own has made one.
import { optInsIn, optionsIn } from '../dom/stated-settings.js';
import { finish } from '../dom/steps.js';
import type { Report } from '../model/report.js';
import { mergeSettings, type Options } from '../model/settings.js';
import type { Offer } from '../offer/offer.js';
import { describeOffer } from '../tools/built-in.js';
import { declaredTools } from '../webmcp/registry.js';
import { reportOn } from './report.js';
import { Runtime } from './runtime.js';
import { withinLimits, type Findings } from './selection.js';
import type { Basis, SharedRuntime } from './shared.js';
import { survey } from './survey.js';

export function offerOn({ options, seenLists, ...policy }: Basis): Offer {
  const settings = mergeSettings(options);
  return finish(survey({ settings, ...policy }, seenLists));
}

/** A runtime's tools, with the page behind them. Another copy, such as the one that the probe finds, has a tree of its own. */
export function findingsOf(runtime: SharedRuntime): Findings {
  return runtime instanceof Runtime ? runtime.findings() : { ...runtime.findings(), offer: offerOn(runtime.basis) };
}

/** The report on the page as it is now, with these options and those in its markup. */
export function reportNow(own: Options): Report {
  const options = [own, ...optionsIn(document)];
  const settings = mergeSettings(options);
  const offer = offerOn({ options, optIns: optInsIn(document), seenLists: { results: [] }, hadResults: false });
  return reportOn(
    { offer, ...withinLimits(describeOffer(offer), settings) },
    { isStopped: false, nameOf: (tool) => settings.prefix + tool, otherTools: declaredTools() },
  );
}
