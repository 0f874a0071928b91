// A page that was read ahead has no styles. This works out the few that hide or mark text, from style sheets' rules.
import { attribute, fromDocument, matches, queryAll, tagOf } from '../dom/node.js';
import { memoize } from '../model/collections.js';
import { parentOf } from './structure.js';
import type { Style } from './visibility.js';

const PROPERTIES = (
  'display visibility content-visibility opacity position left top clip clip-path overflow-y height max-height width ' +
  'transform filter order font-size text-indent color background-clip transition-duration animation-duration ' +
  'text-decoration-line vertical-align white-space-collapse user-select flex-direction'
).split(' ');
const INLINE_TAGS =
  /^(a|abbr|b|bdi|bdo|button|cite|code|data|del|dfn|em|font|i|img|input|ins|kbd|label|mark|output|picture|q|s|samp|select|slot|small|span|strike|strong|sub|sup|svg|textarea|time|tt|u|var|wbr|.*-.*)$/;
const WEIGHT = { unlayered: 1e7, inline: 1e8, important: 1e9 };

interface Rule {
  selector: string;
  style: CSSStyleDeclaration;
  weight: number;
}

/** Splits at the commas that are outside brackets. */
function splitSelectors(list: string): string[] {
  const selectors = [''];
  let depth = 0;
  for (const piece of list.match(/\\.|"[^"]*"|[^]/g) ?? []) {
    depth += Number(piece === '(' || piece === '[') - Number(piece === ')' || piece === ']');
    if (piece === ',' && depth === 0) selectors.push('');
    else selectors[selectors.length - 1] += piece;
  }
  return selectors;
}

function specificity(selector: string): number {
  const plain = selector.replace(/\\.|:where\([^)]*\)|:(not|is|has)\b/g, '').replace(/\[[^\]]*\]/g, '.a');
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e4 + count(/[.:]/g) * 100 + count(/(^|[\s>+~(])[a-z]/gi);
}

function* rulesIn(rules: CSSRuleList, weight: number, parent?: string): Generator<Rule> {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      const list = parent ? rule.selectorText.replaceAll('&', `:is(${parent})`) : rule.selectorText;
      if (PROPERTIES.some((property) => rule.style.getPropertyValue(property))) {
        for (const selector of splitSelectors(list))
          yield { selector, style: rule.style, weight: weight + specificity(selector) };
      }
      if (rule.cssRules?.length) yield* rulesIn(rule.cssRules, weight, list);
    } else if (rule instanceof CSSImportRule) {
      if (rule.styleSheet && isReadable(rule.styleSheet) && applies(rule.media.mediaText))
        yield* rulesIn(rule.styleSheet.cssRules, weight);
    } else if (rule instanceof CSSMediaRule) {
      if (applies(rule.conditionText)) yield* rulesIn(rule.cssRules, weight, parent);
    } else if (rule instanceof CSSSupportsRule) {
      if (CSS.supports(rule.conditionText)) yield* rulesIn(rule.cssRules, weight, parent);
    } else if (rule instanceof CSSLayerBlockRule) yield* rulesIn(rule.cssRules, 0, parent);
    else if (parent && 'style' in rule) {
      yield { selector: parent, style: rule.style as CSSStyleDeclaration, weight: weight + specificity(parent) };
    }
  }
}

export const applies = (media: string): boolean => !media || matchMedia(media).matches;

/** A sheet from another origin keeps its rules to itself. */
export function isReadable(sheet: CSSStyleSheet): boolean {
  try {
    return Boolean(sheet.cssRules);
  } catch {
    return false;
  }
}

export function parseSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text.replace(/@import[^;]*;/g, ''));
  return sheet;
}

function select(source: Document, selector: string): Element[] {
  try {
    return queryAll(source, selector);
  } catch {
    return [];
  }
}

function defaultDisplay(element: Element): string {
  if (matches(element, '[hidden],dialog:not([open]),[popover],input[type=hidden i]')) return 'none';
  return INLINE_TAGS.test(tagOf(element)) ? 'inline' : 'block';
}

export function cascade(source: Document, sheets: CSSStyleSheet[]): (element: Element) => Style {
  const matched = new Map<Element, Rule[]>();
  for (const sheet of sheets) {
    for (const rule of rulesIn(sheet.cssRules, WEIGHT.unlayered)) {
      for (const element of select(source, rule.selector)) {
        if (!matched.get(element)?.push(rule)) matched.set(element, [rule]);
      }
    }
  }
  // The attribute is parsed as a sheet because a content security policy empties `element.style`.
  const inlineStyle = memoize(
    (text: string) => (parseSheet(`a{${text}}`).cssRules[0] as CSSStyleRule | undefined)?.style,
  );

  // A site's variables are set at its root, and are the same on the live page.
  const variables = getComputedStyle(fromDocument(document, 'documentElement'));

  const declared = (element: Element, property: string): string => {
    const inline = attribute(element, 'style') && inlineStyle(attribute(element, 'style'));
    const rules = [...(matched.get(element) ?? []), ...(inline ? [{ style: inline, weight: WEIGHT.inline }] : [])];
    let [value, top] = ['', -1];
    for (const { style, weight } of rules) {
      const candidate = style.getPropertyValue(property);
      const rank = weight + (style.getPropertyPriority(property) ? WEIGHT.important : 0);
      if (candidate && rank >= top) [value, top] = [candidate, rank];
    }
    return value.replace(/var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)/g, (_, name: string, fallback: string = '') =>
      (variables.getPropertyValue(name) || fallback).trim(),
    );
  };

  const display = (element: Element): string => {
    const stated = declared(element, 'display')
      .replace(/^revert.*/, '')
      .replace(/^(unset|initial)$/, 'inline');
    const own = stated || defaultDisplay(element);
    const parent = parentOf(element);
    const isLaidOutAsBlock =
      /absolute|fixed/.test(declared(element, 'position')) || (parent && /flex|grid/.test(declared(parent, 'display')));
    return own.startsWith('inline') && isLaidOutAsBlock ? 'block' : own;
  };

  return (element) => (property) => (property === 'display' ? display(element) : declared(element, property));
}
