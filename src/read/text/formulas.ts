// Fractions and formulas are drawn in two dimensions. Run together, 1¾ would be 134.
import { matches, rawText, tagOf } from '../../dom/node.js';
import { tidy } from '../../model/text.js';
import type { PageTree } from '../../tree/page-tree.js';
import { codeOf } from '../../tree/roles.js';
import { childrenOf, wrappedBy } from '../../tree/structure.js';
import { isIllegible, type Style } from '../../tree/visibility.js';

const bracketed = (text = ''): string => (/^[\p{L}\d.]+$/u.test(text) ? text : `(${text})`);

function inOneLine(tree: PageTree, element: Element, depth: number): string {
  if (depth > 40 || tree.isAbsent(element) || matches(element, 'annotation,annotation-xml,mphantom')) return '';
  const parts = childrenOf(element).map((part) => inOneLine(tree, part, depth + 1));
  const [first = '', second, third] = parts;
  const forms: Record<string, () => string> = {
    mfrac: () => ` ${bracketed(first)}/${bracketed(second)} `,
    msup: () => `${first}^${bracketed(second)}`,
    msub: () => `${first}_${bracketed(second)}`,
    msubsup: () => `${first}_${bracketed(second)}^${bracketed(third)}`,
    msqrt: () => `√${bracketed(parts.join(''))}`,
    mroot: () => `${bracketed(first)}^(1/${second})`,
  };
  if (Object.hasOwn(forms, tagOf(element))) return forms[tagOf(element)]?.() ?? '';
  return parts.length > 0 ? tidy(parts.join('')) : tidy(rawText(element));
}

/** Two numbers, one above the other, with a rule between. */
function stackedFraction(tree: PageTree, element: Element): string | undefined {
  const parts = childrenOf(element, 4).filter((part) => !/^[/⁄]$/.test(rawText(part).trim()));
  const [above, below] = parts;
  if (!above || !below || parts.length > 2 || !/^\s*\d+[\s/⁄]*\d+\s*$/.test(rawText(element))) return undefined;
  const [style, upper, lower] = [element, above, below].map(tree.styleOf) as [Style, Style, Style];
  const isRuled = /solid/.test(upper('border-bottom-style') + lower('border-top-style'));
  const isFraction = /^inline/.test(style('display')) && (isRuled || /\bfrac/.test(codeOf(element)));
  return isFraction && parts.every(tree.isShown) ? parts.map((part) => rawText(part).trim()).join('/') : undefined;
}

export function formulaOf(tree: PageTree, element: Element): string | undefined {
  if (tagOf(element) === 'math') return inOneLine(tree, element, 0);
  if (tagOf(element) !== 'span') return undefined;
  const [first, second] = childrenOf(element, 2);
  // A typesetter draws a formula in pieces, and keeps the whole beside them for screen readers.
  const whole =
    first &&
    second &&
    matches(second, '[aria-hidden=true]') &&
    wrappedBy(first).find((inner) => tagOf(inner) === 'math');
  if (whole) return inOneLine(tree, whole, 0);
  if (second) return stackedFraction(tree, element);
  const isFraction =
    !first && /^\d+\/\d+$/.test(rawText(element)) && /fractions/.test(tree.styleOf(element)('font-variant-numeric'));
  return isFraction && !isIllegible(tree.styleOf(element)) ? rawText(element) : undefined;
}
