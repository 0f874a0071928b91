// The ways in which one element can be described in a selector, the most lasting first.

import { attribute, matches, queryAll, tagOf } from '../dom/node.js';
import { looksLikeToken } from '../safety/address-rules.js';
import { FIELDS } from '../tree/roles.js';

export interface Description {
  text: string;
  /** Whether it says what the element is, so that it is unlikely to match something else on another page. */
  isTelling: boolean;
}

/** A build makes these anew each time. */
const GENERATED =
  /\d{2}|^(css|sc|jsx|svelte|astro|ng|radix|headlessui|react-aria)-|__(?=\w*[A-Z\d])\w{5,}$|[a-z]\d[a-z]/;
/** These say how it looks, or what state it is in. */
const PASSING =
  /^(is|has|js|d|[mp][trblxyse]?|[wh]|min|max|gap|col|cols|text|font|bg|border|rounded|shadow|flex|grid|items|justify|align|space|float|pull|overflow)(-|$)|(^|[-_])(active|current|selected|checked|open|show|disabled|focus\w*|hover\w*|first|last|odd|even|hidden|block|inline|relative|absolute|clearfix)$/i;
/** What many different things are called. */
const GENERIC =
  /^(row|container|wrap|wrapper|inner|outer|box|content|section|group|item|list|link|btn|button|field|input|form|label|icon|title|stack|stacked|card|panel|small|large|left|right|center|primary|secondary|default)$|^(btn|form|input)-/i;

const TELLING_ATTRIBUTES = ['data-testid', 'data-test', 'data-cy', 'name', 'rel', 'aria-label', 'title', 'placeholder'];

const isLasting = (name: string): boolean => /^[a-z][\w-]*$/i.test(name) && !GENERATED.test(name);

/** Only plain text is quoted, so that a selector needs no escapes and holds no token. */
const isQuotable = (value: string): boolean => /^[\p{L}\d _./#:[\]-]{1,60}$/u.test(value) && !looksLikeToken(value);

function having(element: Element, name: string): string {
  const value = attribute(element, name);
  return isQuotable(value) && !/\d/.test(value) ? `[${name}='${value}']` : '';
}

function addressOf(element: Element, name: 'href' | 'action'): string {
  const [path = '', query] = attribute(element, name).split('?');
  if (!isQuotable(path) || path === '#') return '';
  return query === undefined ? `[${name}='${path}']` : `[${name}^='${path}?']`;
}

/** Forms share their classes and their addresses, so one is told by what it asks for. */
function formDescription(form: Element): string | undefined {
  const fields = queryAll(form, `:is(${FIELDS})[name]`).filter((field) => having(field, 'name'));
  const telling = fields.find((field) => matches(field, '[type=password i]')) ?? fields[0];
  const asks = telling && `:has(${tagOf(telling)}${having(telling, 'type')}${having(telling, 'name')})`;
  const address = /\d/.test(attribute(form, 'action')) ? '' : addressOf(form, 'action');
  return asks || address ? `form${having(form, 'role')}${address}${asks ?? ''}` : undefined;
}

export function descriptionsOf(element: Element, { isChanging = false } = {}): Description[] {
  const tag = CSS.escape(tagOf(element));
  const id = attribute(element, 'id');
  const classes = attribute(element, 'class')
    .split(/\s+/)
    .filter((name) => isLasting(name) && !PASSING.test(name))
    .slice(0, 4);
  const tagged = (conditions: string[]): string[] => conditions.filter(Boolean).map((condition) => tag + condition);
  const byClass = (isGeneric: boolean): string[] =>
    tagged(classes.filter((name) => GENERIC.test(name) === isGeneric).map((name) => `.${name}`));
  const telling = [
    isLasting(id) && `#${id}`,
    tag === 'form' && formDescription(element),
    ...tagged(
      TELLING_ATTRIBUTES.filter((name) => name !== 'rel' || /next|prev/.test(attribute(element, name))).map((name) =>
        having(element, name),
      ),
    ),
    ...tagged([isChanging ? '' : addressOf(element, 'href')]),
    ...byClass(false),
    /^main$|-/.test(tag) && tag,
  ];
  const vague = [...tagged([having(element, 'role')]), ...byClass(true), ...tagged([having(element, 'type')]), tag];
  return [
    ...telling.flatMap((text) => (text ? { text, isTelling: true } : [])),
    ...vague.map((text) => ({ text, isTelling: false })),
  ];
}

/** What the addresses of several links or forms end or begin with. */
export function sharedAddressOf([first]: [Element, ...Element[]]): Description[] {
  const name = tagOf(first) === 'form' ? 'action' : 'href';
  const address = attribute(first, name);
  const parts = { $: /\/[a-z][\w-]*\/?$/i.exec(address)?.[0], '^': /^\/[a-z][\w-]*\//i.exec(address)?.[0] };
  return Object.entries(parts).flatMap(([operator, part]) =>
    part ? { text: `${tagOf(first)}[${name}${operator}='${part}']`, isTelling: true } : [],
  );
}
