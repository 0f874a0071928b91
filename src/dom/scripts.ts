import { matches, queryAll, rawText } from './node.js';
import { isOwnScript } from './stated-settings.js';

const SCRIPTS = 'script:is(:not([type]),[type=module i],[type*=javascript i],[type=""])';

export const hasOwnScript = (source: Document): boolean => queryAll(source, 'script[src]').some(isOwnScript);

/** Whether a document has scripts besides ours, which may render more than its markup shows. */
export const runsScripts = (source: Document): boolean => !queryAll(source, SCRIPTS).every(isOwnScript);

/** Where the page's external scripts come from. */
export const scriptOrigins = (): string[] => [
  ...new Set(
    queryAll<HTMLScriptElement>(document, 'script[src]').flatMap(({ src }) =>
      URL.canParse(src) ? new URL(src).origin : [],
    ),
  ),
];

/** The scripts that run before our tag, and so can keep a `fetch` that the gate never sees. */
export function scriptsBeforeOurs(): Element[] {
  const scripts = queryAll(document, SCRIPTS);
  const isLate = (script: Element): boolean => matches(script, '[src][defer],[type=module i]');
  const own = scripts.find(isOwnScript);
  const comesFirst = (script: Element): boolean => own !== undefined && scripts.indexOf(script) < scripts.indexOf(own);
  const runsFirst = (script: Element): boolean =>
    own && isLate(own) ? comesFirst(script) || !isLate(script) : comesFirst(script) && !isLate(script);
  // An inline script can be seen not to touch it.
  return scripts.filter(
    (script) =>
      !isOwnScript(script) &&
      runsFirst(script) &&
      (matches(script, '[src]') || /\b(fetch|import)\b/.test(rawText(script))),
  );
}
