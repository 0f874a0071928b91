// The script tag, and the settings that it and the elements state.
import { waitingHosts } from '../../components/host.js';
import { fromDocument, inDocument } from '../dom/node.js';
import { mergeSettings, optionsOf, type Options, type Settings } from '../model/settings.js';

// A script that is loaded as a module is not told which one it is.
export const script = (fromDocument(document, 'currentScript') ?? inDocument('script[src*="wcc.js"]')[0]) as
  HTMLScriptElement | undefined;

export const tagOptions: Options = script ? optionsOf(script, 'data-') : {};

export const statedSettings = (): Settings =>
  mergeSettings([tagOptions, ...[...inDocument('wcc-capabilities'), ...waitingHosts].map((host) => optionsOf(host))]);
