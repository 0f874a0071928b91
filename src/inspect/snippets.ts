import { matches } from '../dom/node.js';
import { GUESSES } from '../detect/hints/waivers.js';
import { hintOf, quoted } from '../model/markup.js';
import type { Offer } from '../offer/offer.js';
import { slug } from '../offer/target.js';
import type { Basis } from '../runtime/shared.js';
import type { Withheld } from '../safety/verdict.js';
import type { Descriptor } from '../tools/descriptor.js';
import { formOf } from '../tree/forms.js';
import type { PageTree } from '../tree/page-tree.js';
import { selectorHiding } from './hiding.js';
import { selectControls, selectorFor, type Elements } from './selector.js';

/** Markup that an owner can paste to change what one row exposes. */
export interface Snippet {
  purpose: string;
  code: string;
}

function excluding(selector: string | undefined): Snippet[] {
  const code = selector && `<wcc-capabilities exclude=${quoted(selector)}></wcc-capabilities>`;
  return code ? [{ purpose: 'Hide it from agents', code }] : [];
}

function optingIn(purpose: string, elements: Elements, name: string, mode: string): Snippet[] {
  const selector = selectorFor(elements);
  const tool = selector && `<wcc-tool for=${quoted(selector)} name=${quoted(name)} mode="${mode}"></wcc-tool>`;
  return tool ? [{ purpose, code: `<wcc-capabilities>\n  ${tool}\n</wcc-capabilities>` }] : [];
}

function vouching(tree: PageTree, elements: Elements): Snippet[] {
  const selected = selectControls(tree, elements);
  const hint = selected && hintOf({ as: 'safe', ...selected, paths: tree.url.pathname });
  return hint
    ? [{ purpose: 'Offer it, if it only reads', code: `<wcc-capabilities>\n  ${hint}\n</wcc-capabilities>` }]
    : [];
}

export function snippetsForTool(basis: Basis, offer: Offer, tool: Descriptor): Snippet[] {
  return tool.isBuiltIn ? excluding(selectorHiding(basis, offer, tool)) : [];
}

export function snippetsForRefusal(tree: PageTree, group: [Withheld, ...Withheld[]]): Snippet[] {
  const [{ code, sideEffect, label, element }] = group;
  if (!element || code === 'excluded' || code === 'frame') return [];
  const elements = group.flatMap((each) => each.element ?? []) as Elements;
  if (matches(element, 'a') || /^(credentials|payment|hidden|declared_tool|limit)$/.test(code)) {
    const mayBeSafe = GUESSES.includes(code) && sideEffect !== 'destructive_or_financial';
    return [...excluding(selectorFor(elements)), ...(mayBeSafe ? vouching(tree, elements) : [])];
  }
  const targets = [...new Set(elements.map((each) => formOf(each) ?? each))] as Elements;
  const name = slug(label) || 'my_tool';
  if (code === 'post_search' || code === 'ambiguous') {
    return optingIn('Offer it as a search, if it only reads', targets, 'search', 'search');
  }
  const prepare = optingIn('Let agents fill it in, for the visitor to submit', targets, name, 'prepare');
  if (code === 'no_evidence')
    return [...optingIn('Offer it as a filter, if it only reads', targets, name, 'filter'), ...prepare];
  if (sideEffect === 'destructive_or_financial') return prepare;
  return [...prepare, ...optingIn('Let agents submit it, after the browser has asked', targets, name, 'confirm')];
}
