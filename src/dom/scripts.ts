import { queryAll } from './node.js';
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
