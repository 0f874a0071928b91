// The ways in which a page keeps an element from the eye.
import { attribute, fromDocument, hasAttribute, matches, rawText, tagOf } from '../dom/node.js';
import { foldCode } from '../lexicon/match.js';
import { tidy } from '../model/text.js';
import { childrenOf, parentOf } from './structure.js';

export type Style = (property: string) => string;

export const NEVER_RENDERED = /^(script|style|template|noscript|head|datalist|object|iframe)$/;

const LEGIBLE_BLUR_PX = 3;
const REVEALS = /\b(aos|sal|reveal\w*|anim\w*|fade (in|up)|in ?view|scroll)\b/;

export const isUndrawn = (style: Style): boolean =>
  style('display') === 'none' ||
  /hidden|collapse/.test(style('visibility')) ||
  style('content-visibility') === 'hidden';

export function isRemoved(element: Element, style: Style): boolean {
  const parent = parentOf(element);
  const folded = parent && tagOf(parent) === 'details' && !hasAttribute(parent, 'open') && tagOf(element) !== 'summary';
  return folded || NEVER_RENDERED.test(tagOf(element)) || isUndrawn(style);
}

export const isBlock = (style: Style): boolean => !/^(inline|contents|ruby|math)/.test(style('display'));

export const floats = (style: Style): boolean => /^(absolute|fixed)$/.test(style('position'));

/** Content that is fading in, or that waits further down to do so when it is scrolled to, is meant to be seen. */
function fadesIn(element: Element, style: Style): boolean {
  const isTimed = ['transition-duration', 'animation-duration'].some((property) => parseFloat(style(property)) > 0);
  if (!isTimed || floats(style) || matches(element, '[aria-hidden=true]')) return false;
  const isLive =
    fromDocument(Reflect.get(Node.prototype, 'ownerDocument', element) as Document, 'defaultView') !== null;
  if (isLive ? Element.prototype.getAnimations.call(element).length > 0 : parseFloat(style('animation-duration')) > 0)
    return true;
  const markup = foldCode(
    `${Element.prototype.getAttributeNames.call(element).join(' ')} ${attribute(element, 'class')}`,
  );
  const waits = !/^(none|)$/.test(style('transform')) || REVEALS.test(markup);
  return waits && (!isLive || Element.prototype.getBoundingClientRect.call(element).top > innerHeight * 0.7);
}

/** Transparent or blurred. Unlike text for screen readers, that is meant for nobody. */
export function isObscured(element: Element, style: Style): boolean {
  const blur = parseFloat(/blur\(([\d.]+)px/.exec(style('filter'))?.[1] ?? '0');
  const isBlurred = blur >= LEGIBLE_BLUR_PX || (blur > 0 && matches(element, '[aria-hidden=true]'));
  return isBlurred || (style('opacity') === '0' && !fadesIn(element, style));
}

/** Clipped, or placed where nobody sees it. */
export function isOffstage(style: Style): boolean {
  const pixels = (property: string): number => parseFloat(style(property)) * (/em$/.test(style(property)) ? 16 : 1);
  const tiny = (property: string): boolean => pixels(property) <= 1;
  const floating = floats(style);
  return (
    ((floating || style('position') === 'relative') && (pixels('left') < -900 || pixels('top') < -900)) ||
    (floating && pixels('right') < -5000) ||
    (floating && /^rect\((\s*[01](px)?,?){4}\)/.test(style('clip'))) ||
    /^inset\((50|100)%/.test(style('clip-path')) ||
    (/hidden|clip/.test(style('overflow-y')) && (tiny('height') || tiny('max-height') || tiny('width')))
  );
}

/** Text that is there, but too small, too far or too clear to see. */
export const isIllegible = (style: Style): boolean =>
  parseFloat(style('font-size')) === 0 ||
  /^[01](\.\d+)?px/.test(style('font-size')) ||
  parseFloat(style('text-indent')) < -900 ||
  (/^(transparent|rgba\(.*, 0\))$/.test(style('color')) && style('background-clip') !== 'text');

/** Telling this forces layout, so a call does it, and the scan does not. */
export const isScaledAway = (style: Style): boolean => /^(matrix\(0, 0, 0, 0|scale\(0\))/.test(style('transform'));

const MARKED_COPY = '[class*=clone i],[class*=duplicate i]';
const MAY_BE_COPY = `${MARKED_COPY},[aria-hidden=true],[inert]`;

/** Of each text that a parent's children repeat, the child that is least marked as a copy. */
export function originalsIn(parent: Element, styleOf: (element: Element) => Style): Map<string, Element> {
  const children = childrenOf(parent, 200);
  const rank = (child: Element): number => Number(matches(child, MARKED_COPY)) + Number(matches(child, MAY_BE_COPY));
  const drawn =
    children.length < 4 ? [] : children.filter((child) => ![isUndrawn, isOffstage].some((is) => is(styleOf(child))));
  return new Map(
    drawn
      .toReversed()
      .sort((a, b) => rank(b) - rank(a))
      .map((child) => [textOfSlide(child), child]),
  );
}

const textOfSlide = (slide: Element): string => `${tagOf(slide)} ${tidy(rawText(slide).slice(0, 2000))}`;

/** A carousel copies its slides, so that it can go round. */
export function isCopy(element: Element, originals: (parent: Element) => Map<string, Element>): boolean {
  const parent = matches(element, MAY_BE_COPY) && parentOf(element);
  const text = parent ? textOfSlide(element) : '';
  return (
    Boolean(parent) && / .*\p{L}{2}/u.test(text) && (originals(parent as Element).get(text) ?? element) !== element
  );
}
