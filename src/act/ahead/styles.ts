import { parseAddress } from '../../dom/address.js';
import { attribute, fromDocument, queryAll, rawText, tagOf } from '../../dom/node.js';
import { applies, cascade, isReadable, parseSheet } from '../../tree/cascade.js';
import type { Style } from '../../tree/visibility.js';
import { requestStyleSheet } from './request.js';

/** Stands in for sheets that cannot be read, with the class names that usually hide. */
const USUAL_RULES = `
  .hidden,.hide,.d-none,.is-hidden,.invisible,.collapse:not(.show,.in),.modal:not(.show,.in),.dropdown-menu{display:none}
  .sr-only,.visually-hidden,.visuallyhidden,.screen-reader-text{position:absolute;clip:rect(0,0,0,0)}`;
const MOST_SHEETS = 30;

/** Pages tell their styles that scripts are running by swapping a class such as `no-js`. */
function copyScriptClasses(source: Document): void {
  for (const key of ['documentElement', 'body'] as const) {
    const [live, inert] = [fromDocument(document, key)?.classList, fromDocument(source, key)?.classList];
    const isAboutScripts = (name: string): boolean => /\b(no)?js\b/.test(name);
    inert?.remove(...[...inert].filter(isAboutScripts));
    inert?.add(...[...(live ?? [])].filter(isAboutScripts));
  }
}

/** The styles of a page that was read ahead: the live page's rules, then its own. */
export async function stylesFor(
  source: Document,
  url: URL,
  signal: AbortSignal,
): Promise<{ styleOf: (element: Element) => Style; isComplete: boolean }> {
  copyScriptClasses(source);
  const live = [...fromDocument(document, 'styleSheets'), ...fromDocument(document, 'adoptedStyleSheets')].filter(
    (sheet) => !sheet.disabled && applies(sheet.media.mediaText),
  );
  const base = Reflect.get(Node.prototype, 'baseURI', source);
  const declared = queryAll(
    source,
    ':is(style,link[rel~=stylesheet i]:not([rel~=alternate i]),link[as=style i][onload]):not(noscript *)',
    // A sheet that must not block drawing is declared for print, or as a preload, and its `onload` then applies it.
  ).filter((element) => applies(attribute(element, 'media')) || /media/.test(attribute(element, 'onload')));
  let requests = 0;
  let isComplete = true;

  const load = async (href: string, from: string): Promise<CSSStyleSheet[]> => {
    const address = parseAddress(href, from);
    const loaded = live.find((sheet) => sheet.href === address?.href && isReadable(sheet));
    const imports = loaded ? [...loaded.cssRules].filter((rule) => rule instanceof CSSImportRule) : [];
    if (
      imports.some(({ href: imported, styleSheet }) => styleSheet && !isReadable(styleSheet) && !/font/i.test(imported))
    )
      isComplete = false;
    if (loaded) return [loaded];
    const text =
      address?.origin === url.origin && requests++ < MOST_SHEETS ? await requestStyleSheet(address, signal) : undefined;
    if (text === undefined && !/font/i.test(href)) isComplete = false;
    return text ? parse(text, address?.href ?? from) : [];
  };
  const parse = async (text: string, from: string): Promise<CSSStyleSheet[]> => {
    const imports = [...text.matchAll(/@import\s+(?:url\()?\s*["']?([^"')\s;]+)/g)].map(([, href = '']) =>
      load(href, from),
    );
    return [...(await Promise.all(imports)).flat(), parseSheet(text)];
  };

  const own = (
    await Promise.all(
      declared.map((element) =>
        tagOf(element) === 'style' ? parse(rawText(element), base) : load(attribute(element, 'href'), base),
      ),
    )
  ).flat();
  // Scripts add sheets of their own, which the destination's markup does not show.
  const added = live.filter((sheet) => !sheet.href && isReadable(sheet));
  return { styleOf: cascade(source, [...(isComplete ? [] : [parseSheet(USUAL_RULES)]), ...added, ...own]), isComplete };
}
