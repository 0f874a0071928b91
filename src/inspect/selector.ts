import { attribute, queryAll, rootOf, tagOf } from '../dom/node.js';
import { childrenOf, parentOf } from '../dom/tree.js';

/** Generated names change with the next build, so they make poor selectors. */
const isStable = (name: string): boolean => /^[a-z][\w-]*$/i.test(name) && !/\d{2}|^(css|sc|jsx)-/.test(name);

function descriptionsOf(element: Element): string[] {
  const tag = CSS.escape(tagOf(element));
  const id = attribute(element, 'id');
  const classes = attribute(element, 'class').split(/\s+/).filter(isStable).slice(0, 3);
  // A query may hold a token, so an address is quoted only up to there.
  const named = ['name', 'action', 'href', 'role', 'aria-label'].flatMap((name) => {
    const [value = '', query] = attribute(element, name).split('?');
    return /^[\w ./-]{1,60}$/.test(value) ? `${tag}[${name}${query === undefined ? '' : '^'}='${value}']` : [];
  });
  return [...(isStable(id) ? [`#${id}`] : []), ...classes.map((name) => `${tag}.${name}`), ...named, tag];
}

/** A short selector that matches these elements and as few others as it can. It is for owners, never for agents. */
export function selectorFor(elements: [Element, ...Element[]]): string {
  const [first] = elements;
  const root = rootOf(first);
  const parent = parentOf(first);
  const isExact = (selector: string): boolean => {
    const found = new Set(queryAll(root, selector));
    return found.size === elements.length && elements.every((element) => found.has(element));
  };
  const own = descriptionsOf(first);
  const nested = parent ? descriptionsOf(parent).flatMap((outer) => own.map((inner) => `${outer} > ${inner}`)) : [];
  const exact = [...own, ...nested].find(isExact);
  if (exact) return exact;
  if (elements.length > 1) return selectorFor([first]);
  if (!parent || rootOf(parent) !== root) return own[0] as string;
  return `${selectorFor([parent])} > :nth-child(${childrenOf(parent).indexOf(first) + 1})`;
}
