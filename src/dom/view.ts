import { memoize, once } from '../model/collections.js';
import { isExcludedPath } from '../model/paths.js';
import { type Settings } from '../model/settings.js';
import { currentAddress, isSameSite, parseAddress } from './address.js';
import { attribute, fromDocument, hasAttribute, matches, query, queryAll, rootOf, tagOf } from './node.js';
import { lineage, nearest, parentOf } from './tree.js';

/** One CSS property of one element, or '' if it is not known. */
export type Style = (property: string) => string;

/** `removed` is not rendered at all. `offstage` is rendered where nobody sees it, as text for screen readers is. */
export type Concealment = 'removed' | 'offstage' | undefined;

/** A document as one scan sees it, live or read ahead. Its answers are cached, so it lasts for one scan. */
export interface View {
  document: Document;
  url: URL;
  base: string;
  styleOf(element: Element): Style;
  /** How the element itself is concealed, whatever its ancestors do. */
  concealment(element: Element): Concealment;
  isShown(element: Element): boolean;
  isRendered(element: Element): boolean;
  /** The text of the page's first `h1`. */
  heading(): string;
  /** Whether the element is the root of an excluded subtree. */
  isExcluded(element: Element): boolean;
  /** Excludes one more, such as a result that leads to an excluded page. */
  exclude(element: Element): void;
  excludesPage(url: URL): boolean;
}

export type Exclusions = Pick<Settings, 'exclude' | 'excludePaths'>;

const ALWAYS_EXCLUDED = '[data-wcc~=ignore i],wcc-inspector';
export const NEVER_RENDERED = /^(script|style|template|noscript|head|datalist|object|iframe)$/;

export const isUndrawn = (style: Style): boolean =>
  style('display') === 'none' ||
  /hidden|collapse/.test(style('visibility')) ||
  style('content-visibility') === 'hidden';

function isRemoved(element: Element, style: Style): boolean {
  const parent = parentOf(element);
  const folded = parent && tagOf(parent) === 'details' && !hasAttribute(parent, 'open') && tagOf(element) !== 'summary';
  return folded || NEVER_RENDERED.test(tagOf(element)) || isUndrawn(style);
}

export function isOffstage(style: Style): boolean {
  const pixels = (property: string): number => parseFloat(style(property)) * (/em$/.test(style(property)) ? 16 : 1);
  const tiny = (property: string): boolean => pixels(property) <= 1;
  const position = style('position');
  const floating = position === 'absolute' || position === 'fixed';
  // Content that fades in as it is scrolled to starts transparent, but is meant to be seen.
  const fades = (): boolean =>
    parseFloat(style('transition-duration')) > 0 || parseFloat(style('animation-duration')) > 0;
  return (
    (style('opacity') === '0' && (floating || !fades())) ||
    ((floating || position === 'relative') && (pixels('left') < -900 || pixels('top') < -900)) ||
    (floating && pixels('right') < -5000) ||
    (floating && /^rect\((\s*[01](px)?,?){4}\)/.test(style('clip'))) ||
    /^inset\((50|100)%/.test(style('clip-path')) ||
    (/hidden|clip/.test(style('overflow-y')) && (tiny('height') || tiny('max-height') || tiny('width')))
  );
}

export function viewOf(
  source: Document,
  url: URL,
  { exclude, excludePaths }: Exclusions,
  styleOf: (element: Element) => Style,
): View {
  const base: string = Reflect.get(Node.prototype, 'baseURI', source);
  const excludesPage = (address: URL): boolean => isSameSite(address, url) && isExcludedPath(excludePaths, address);
  const leadsToExcluded = (link: Element): boolean => {
    const address = parseAddress(attribute(link, 'href'), base);
    return address !== undefined && excludesPage(address);
  };
  const selector = [ALWAYS_EXCLUDED, ...exclude].join();
  const excludedIn = memoize(
    (root: ParentNode) =>
      new Set([
        ...queryAll(root, selector),
        ...(excludePaths.length > 0 ? queryAll(root, 'a[href]').filter(leadsToExcluded) : []),
      ]),
  );
  const concealment = memoize((element: Element): Concealment => {
    const style = styleOf(element);
    if (isRemoved(element, style)) return 'removed';
    return isOffstage(style) && !matches(element, 'html,body') ? 'offstage' : undefined;
  });
  return {
    document: source,
    url,
    base,
    styleOf,
    concealment,
    isShown: (element) => !nearest(element, concealment),
    isRendered: (element) => !nearest(element, (near) => concealment(near) === 'removed'),
    heading: once(() => query(source, 'h1')?.textContent ?? ''),
    isExcluded: (element) => excludedIn(rootOf(element)).has(element),
    exclude: (element) => void excludedIn(rootOf(element)).add(element),
    excludesPage,
  };
}

export function liveView(exclusions: Exclusions): View {
  return viewOf(document, currentAddress(), exclusions, (element) => {
    const computed = getComputedStyle(element);
    return (property) => computed.getPropertyValue(property);
  });
}

/** Caches what is worked out about a node, for as long as the view lasts. */
export function perView<Key, Result>(compute: (view: View, key: Key) => Result): (view: View, key: Key) => Result {
  const caches = new WeakMap<View, (key: Key) => Result>();
  return (view, key) => {
    const cached = caches.get(view) ?? memoize((each: Key) => compute(view, each));
    caches.set(view, cached);
    return cached(key);
  };
}

export const bodyOf = (view: View): Element =>
  fromDocument(view.document, 'body') ?? fromDocument(view.document, 'documentElement');

export const isInExcluded = (view: View, element: Element): boolean => Boolean(nearest(element, view.isExcluded));

/** Whether a control is shown, or is clipped inside something shown that is drawn in its place. */
export const isInSight = (view: View, element: Element): boolean =>
  view.isRendered(element) && lineage(element, 3).some(view.isShown);
