// The ways in which one element can be described in a selector, the most lasting first.

import { attribute, matches, query, queryAll, tagOf } from '../dom/node.js';
import { looksLikeToken } from '../safety/address-rules.js';
import { FIELDS } from '../tree/roles.js';

export interface Description {
  text: string;
  /** Whether it says what the element is, so that it is unlikely to match something else on another page. */
  isTelling: boolean;
}

export interface Manner {
  /** For a control whose address changes from page to page, such as the link to the next one. */
  isChanging?: boolean;
  /** For a public file: it quotes no label, no address and no number. */
  isWordless?: boolean;
  /** For one thing among its like, such as a product's card: it may quote that thing's own id or address. */
  isParticular?: boolean;
}

/** A build makes these anew each time. */
const GENERATED =
  /\d{2}|^(css|sc|jsx|svelte|astro|ng|radix|headlessui|react-aria)-|__(?=\w*[A-Z\d])\w{5,}$|[a-z]\d[a-z]/;
/** These say how it looks, or what state it is in. */
const PASSING =
  /^(is|has|js|d|[mp][trblxyse]?|[wh]|min|max|gap|col|cols|text|font|bg|border|rounded|shadow|flex|grid|items|justify|align|space|float|pull|overflow)(-|$)|(^|[-_])(active|current|selected|checked|open|show|disabled|focus\w*|hover\w*|first|last|odd|even|hidden|block|inline|relative|absolute|clearfix)$/i;
/** A template numbers these in the order in which it draws them. */
const COUNTED = /-\d+$/;
/** What many different things are called. */
const GENERIC =
  /^(row|container|wrap|wrapper|inner|outer|box|content|section|group|item|list|link|btn|button|field|input|form|label|icon|title|stack|stacked|card|panel|small|large|left|right|center|primary|secondary|default)$|^(btn|form|input)-/i;

const NAMING_ATTRIBUTES = ['data-testid', 'data-test', 'data-cy', 'name', 'rel'];
const WORDED_ATTRIBUTES = ['aria-label', 'title', 'placeholder'];
/** These count, and so name a place. */
const PLACE = /index|pos|order|row|col|key|rank|slide/;

const isLasting = (name: string): boolean => /^[a-z][\w-]*$/i.test(name) && !GENERATED.test(name);

/** Only plain text is quoted, so that a selector needs no escapes and holds no token. */
const isQuotable = (value: string): boolean => /^[\p{L}\d _./#:[\]-]{1,60}$/u.test(value) && !looksLikeToken(value);

function having(element: Element, name: string): string {
  const value = attribute(element, name);
  return isQuotable(value) && !/\d/.test(value) ? `[${name}='${value}']` : '';
}

/** A site's own origin is left out, because it differs between a copy and the live site. */
function valueCondition(name: string, value: string, isStart = false): string {
  const path = value.startsWith(location.origin) ? value.slice(location.origin.length) : undefined;
  if (path === undefined) return `[${name}${isStart ? '^' : ''}='${value}']`;
  return /\w/.test(path) ? `[${name}${isStart ? '*' : '$'}='${path}']` : '';
}

function addressOf(element: Element, name: 'href' | 'action'): string {
  const [path = '', query] = attribute(element, name).split('?');
  if (!isQuotable(path) || path === '#') return '';
  return query === undefined ? valueCondition(name, path) : valueCondition(name, `${path}?`, true);
}

/** Forms share their classes and their addresses, so one is told by what it asks for. */
function formDescription(form: Element): string | undefined {
  const fields = queryAll(form, `:is(${FIELDS})[name]`).filter((field) => having(field, 'name'));
  const telling = fields.find((field) => matches(field, '[type=password i]')) ?? fields[0];
  const asks = telling && `:has(${tagOf(telling)}${having(telling, 'type')}${having(telling, 'name')})`;
  const address = /\d/.test(attribute(form, 'action')) ? '' : addressOf(form, 'action');
  return asks || address ? `form${having(form, 'role')}${address}${asks ?? ''}` : undefined;
}

/** What is this thing's alone: its id in the site's data, its address, or that of a link or a picture in it. */
function particularsOf(element: Element): string[] {
  const stated = (part: Element | undefined, name: string): string[] => {
    const value = part ? attribute(part, name) : '';
    return /^[\p{L}\d _./#:?=&%-]{1,120}$/u.test(value) && !looksLikeToken(value)
      ? [valueCondition(name, value)].filter(Boolean)
      : [];
  };
  const own = [...element.attributes]
    .map(({ name }) => name)
    .filter((name) => /^(data-([a-z]+-)*(id|sku|slug|handle|value)|href|src|value)$/.test(name) && !PLACE.test(name));
  const inner = [...stated(query(element, 'a[href]'), 'href'), ...stated(query(element, 'img[alt]'), 'alt')];
  return [...own.flatMap((name) => stated(element, name)), ...inner.map((condition) => `:has(${condition})`)];
}

export function descriptionsOf(element: Element, manner: Manner = {}): Description[] {
  const { isChanging, isWordless, isParticular } = manner;
  const tag = CSS.escape(tagOf(element));
  const id = attribute(element, 'id');
  const classes = attribute(element, 'class')
    .split(/\s+/)
    .filter((name) => isLasting(name) && !PASSING.test(name) && !COUNTED.test(name))
    .slice(0, 4);
  const tagged = (conditions: string[]): string[] => conditions.filter(Boolean).map((condition) => tag + condition);
  const byClass = (isGeneric: boolean): string[] =>
    tagged(classes.filter((name) => GENERIC.test(name) === isGeneric).map((name) => `.${name}`));
  const telling = [
    isLasting(id) && !(isWordless && /\d/.test(id)) && `#${id}`,
    tag === 'form' && !isWordless && formDescription(element),
    ...tagged(
      [...NAMING_ATTRIBUTES, ...(isWordless ? [] : WORDED_ATTRIBUTES)]
        .filter((name) => name !== 'rel' || /next|prev/.test(attribute(element, name)))
        .map((name) => having(element, name)),
    ),
    ...tagged([isChanging || isWordless ? '' : addressOf(element, 'href')]),
    ...byClass(false),
    /^main$|-/.test(tag) && tag,
    ...(isParticular
      ? particularsOf(element).map((condition) => (byClass(false)[0] ?? byClass(true)[0] ?? tag) + condition)
      : []),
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
