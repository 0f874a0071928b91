// The page as one scan sees it. Its nodes are the page's own elements, and this is the one place that says which of
// them a visitor sees, and which the owner has excluded. Each answer is worked out when it is first asked for.
import { currentAddress, isSameSite, parseAddress } from '../dom/address.js';
import { attribute, fromDocument, isConnected, matches, query, queryAll, rawText, rootOf, tagOf } from '../dom/node.js';
import { memoize, once } from '../model/collections.js';
import { isExcludedPath } from '../model/paths.js';
import type { Settings } from '../model/settings.js';
import { EDITABLE } from './roles.js';
import { lineage, nearest } from './structure.js';
import { isCopy, isObscured, isOffstage, isRemoved, originalsIn, type Style } from './visibility.js';

/**
 * `excluded` is the owner's doing, and `removed` is not drawn at all. `obscured` is transparent or blurred. `offstage` is
 * drawn where nobody sees it, as text for screen readers is.
 */
export type Concealment = 'excluded' | 'removed' | 'obscured' | 'offstage' | undefined;

export interface PageTree {
  /** The live document, or one that was read ahead. */
  document: Document;
  url: URL;
  base: string;
  styleOf(element: Element): Style;
  /** How the element itself is concealed, whatever its ancestors do. */
  concealment(element: Element): Concealment;
  /** Whether the element itself is excluded or removed. */
  isAbsent(element: Element): boolean;
  /** Whether nothing conceals it or its ancestors. */
  isShown(element: Element): boolean;
  /** Whether neither it nor an ancestor is absent. */
  isRendered(element: Element): boolean;
  /** The text of the page's first `h1`, as evidence. */
  heading(): string;
  /** Whether the element is the root of an excluded subtree. */
  isExcluded(element: Element): boolean;
  /** Excludes one more, such as a result that leads to an excluded page. */
  exclude(element: Element): void;
  excludesPage(url: URL): boolean;
}

export type Exclusions = Pick<Settings, 'exclude' | 'excludePaths'>;

/** Development tools are no part of the page. What is typed in them is no visitor's draft. */
export const TOOLING = 'wcc-inspector,[data-wcc~=tooling]';
const ALWAYS_EXCLUDED = '[data-wcc~=ignore i],wcc-inspector';

export function treeOf(
  source: Document,
  url: URL,
  { exclude, excludePaths }: Exclusions,
  styleOf: (element: Element) => Style,
): PageTree {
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
  const isExcluded = (element: Element): boolean => excludedIn(rootOf(element)).has(element);
  const originals = memoize((parent: Element) => originalsIn(parent, styleOf));
  const known = new Map<Element, Concealment>();
  const concealmentOf = (element: Element): Concealment => {
    if (isExcluded(element)) return 'excluded';
    const style = styleOf(element);
    // An element that has left the page has no styles to tell what was hidden.
    if (!isConnected(element) || isRemoved(element, style)) return 'removed';
    if (/^(html|body)$/.test(tagOf(element))) return undefined;
    if (isCopy(element, originals)) return 'removed';
    return isOffstage(style) ? 'offstage' : isObscured(element, style) ? 'obscured' : undefined;
  };
  const concealment = (element: Element): Concealment => {
    if (!known.has(element)) known.set(element, concealmentOf(element));
    return known.get(element);
  };
  const isAbsent = (element: Element): boolean => /^(excluded|removed)$/.test(concealment(element) ?? '');
  return {
    document: source,
    url,
    base,
    styleOf,
    concealment,
    isAbsent,
    isShown: (element) => !nearest(element, concealment),
    isRendered: (element) => !nearest(element, isAbsent),
    heading: once(() => query(source, 'h1')?.textContent ?? ''),
    isExcluded,
    exclude(element) {
      excludedIn(rootOf(element)).add(element);
      known.delete(element);
    },
    excludesPage,
  };
}

export function liveTree(exclusions: Exclusions): PageTree {
  return treeOf(document, currentAddress(), exclusions, (element) => {
    const computed = getComputedStyle(element);
    return (property) => computed.getPropertyValue(property);
  });
}

/** Caches what is worked out about a node, for as long as the tree lasts. */
export function perTree<Key, Result>(
  compute: (tree: PageTree, key: Key) => Result,
): (tree: PageTree, key: Key) => Result {
  const caches = new WeakMap<PageTree, (key: Key) => Result>();
  return (tree, key) => {
    const cached = caches.get(tree) ?? memoize((each: Key) => compute(tree, each));
    caches.set(tree, cached);
    return cached(key);
  };
}

/** The body of a frame of this site, unless it is excluded, has exclusions of its own, or may hold what the visitor typed. */
export function framedBody(tree: PageTree, frame: Element): Element | undefined {
  const inner = matches(frame, 'iframe,frame') ? (frame as HTMLIFrameElement).contentDocument : null;
  if (!inner || fromDocument(inner, 'designMode') === 'on' || tree.excludesPage(new URL(fromDocument(inner, 'URL'))))
    return undefined;
  const isClosed = query(
    inner,
    `${EDITABLE},wcc-capabilities,script[data-exclude],script[data-exclude-paths],script[data-signed-in]`,
  );
  const body = fromDocument(inner, 'body');
  return body && !isClosed && rawText(body).trim() ? body : undefined;
}

export const bodyOf = (tree: PageTree): Element =>
  fromDocument(tree.document, 'body') ?? fromDocument(tree.document, 'documentElement');

/** For what counts though it is hidden, such as a closed menu or embedded data. Anything else asks `isShown`. */
export const isInExcluded = (tree: PageTree, element: Element): boolean => Boolean(nearest(element, tree.isExcluded));

/**
 * How an element is concealed from someone who can see `viewer`. A folded panel hides a control and its label alike, so
 * only what they do not share counts.
 */
export function concealmentFrom(tree: PageTree, viewer: Element, element: Element): Concealment {
  const shared = new Set(lineage(viewer));
  const ways = lineage(element).flatMap((near) => (shared.has(near) ? [] : (tree.concealment(near) ?? [])));
  return ways.find((way) => way !== 'offstage') ?? ways[0];
}

/** Whether an element's words may name `named`. Of all that is concealed, only text for screen readers may. */
export const mayName = (tree: PageTree, named: Element, element: Element): boolean =>
  (concealmentFrom(tree, named, element) ?? 'offstage') === 'offstage';

/** Whether a control is shown, or is clipped inside something shown that is drawn in its place. */
export const isInSight = (tree: PageTree, element: Element): boolean =>
  tree.isRendered(element) &&
  lineage(element, 2).some((near) => tree.isShown(near) && (near === element || !matches(near, 'form,body')));

/** React marks what it listens to by this property too. */
export const hasClickHandler = (element: Element): boolean => typeof (element as HTMLElement).onclick === 'function';

/** Whether an element with no role is made to be pressed: it has a handler, a tab stop or a pointer cursor. */
export const looksPressable = (tree: PageTree, element: Element): boolean =>
  hasClickHandler(element) ||
  matches(element, '[onclick],[tabindex]:not([tabindex="-1"])') ||
  tree.styleOf(element)('cursor') === 'pointer';
