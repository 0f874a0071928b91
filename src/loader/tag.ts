// The script tag, what the page's markup tells it, and the files beside it.
import { waitingHosts } from '../../components/host.js';
import { fromDocument, inDocument } from '../dom/node.js';
import { isOn, split } from '../model/settings.js';

// A script that is loaded as a module is not told which one it is.
export const script = (fromDocument(document, 'currentScript') ??
  inDocument('script[src*="wcc.js"]')[0]) as HTMLScriptElement;

export const given = (setting: string): string[] =>
  [
    script.getAttribute(`data-${setting}`),
    ...[...inDocument('wcc-capabilities'), ...waitingHosts].map((element) => element.getAttribute(setting)),
  ].filter((value) => value !== null);

export const listed = (setting: string): string[] => split(given(setting));

export const allows = (setting: string): boolean => given(setting).every(isOn);

export function asksToWait(): boolean {
  const modes = listed('load');
  const hasInspector = given('inspect').some(isOn) || inDocument('wcc-inspector').length > 0;
  return modes.length > 0 && modes.every((mode) => /^on-demand$/i.test(mode)) && !hasInspector;
}

/** Loads a file and starts it, once. After a failure, the next use tries again. */
export function starter<Module, Result>(file: string, start: (module: Module) => Result): () => Promise<Result> {
  let started: Promise<Result> | undefined;
  return () =>
    (started ??= import(script.src.replace(/[^/]*([?#].*)?$/, '') + file).then(start, (cause: unknown) => {
      started = undefined;
      throw new Error(`wcc-capabilities: ${file} did not load.`, { cause });
    }));
}
