// The `<wcc-capabilities>` block that an owner pastes: what the page's own says, and the one that takes its place.
import { HINT_KINDS, tidied, type TidyHint } from '../detect/hints/given.js';
import { attribute, queryAll } from '../dom/node.js';
import { firstOfEach } from '../model/collections.js';
import { toJson } from '../model/json.js';
import { elementOf, hintOf } from '../model/markup.js';
import type { Options } from '../model/settings.js';
import { exclusionOf, isHint, keyOf, type Correction } from './corrections.js';

export interface Block {
  corrections: Correction[];
  /** The markup of the children that the picker cannot make, such as a `<wcc-tool>`. */
  children: string[];
  /** The other attributes of each element that has some. */
  settings: Record<string, string>[];
}

/** The selectors of a list. A comma in brackets or quotes is a part of its selector. */
function selectorsIn(list: string): string[] {
  const selectors = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^]/g)) {
    depth += Number(token === '(' || token === '[') - Number(token === ')' || token === ']');
    selectors.push(token === ',' && depth === 0 ? '' : selectors.pop() + token);
  }
  return selectors.map((selector) => selector.trim()).filter(Boolean);
}

const attributesOf = ({ attributes }: Element, without: string[] = []): Record<string, string> =>
  Object.fromEntries([...attributes].flatMap(({ name, value }) => (without.includes(name) ? [] : [[name, value]])));

const isPickable = ({ as }: TidyHint): boolean => as !== 'reads' && HINT_KINDS.includes(as);

/** `options` have the hints of these elements, and may have more, as from `start`. */
export function blockOf(hosts: Element[], options: Options[]): Block {
  const hints = firstOfEach(options.flatMap((each) => each.hints ?? []).map(tidied), toJson).map((hint) => ({
    hint,
    stated: Object.fromEntries(Object.entries({ ...hint, paths: hint.paths.join(' ') }).filter(([, value]) => value)),
  }));
  const corrections = [
    ...hosts.flatMap((host) => selectorsIn(attribute(host, 'exclude'))).map((each) => ({ as: 'hidden', for: each })),
    ...hints.flatMap(({ hint, stated }) => (isPickable(hint) ? { for: '', ...stated } : [])),
  ] as Correction[];
  return {
    corrections: firstOfEach(corrections, keyOf).map((each) => ({ ...each, id: keyOf(each), checked: {} })),
    children: [
      ...hints.flatMap(({ hint, stated }) => (isPickable(hint) ? [] : hintOf(stated))),
      ...hosts.flatMap((host) => queryAll(host, 'wcc-tool')).map((tool) => elementOf('wcc-tool', attributesOf(tool))),
    ],
    settings: hosts
      .map((host) => attributesOf(host, ['exclude', 'inspect']))
      .filter((attributes) => Object.keys(attributes).length > 0),
  };
}

/** One element holds them all. Two sets of settings may disagree, so a second set keeps an element of its own. */
export function markupOf({ corrections, children, settings: [first, ...others] }: Block): string {
  const hints = corrections
    .filter(isHint)
    .map(({ as, for: selector, label, paths, name, description }) =>
      hintOf({ as, for: selector, label, paths, name, description }),
    );
  const inside = [...hints, ...children].map((child) => `\n  ${child}`).join('');
  return [
    elementOf(
      'wcc-capabilities',
      { ...first, exclude: exclusionOf(corrections) || undefined },
      inside && `${inside}\n`,
    ),
    ...others.map((attributes) => elementOf('wcc-capabilities', attributes)),
  ].join('\n');
}
