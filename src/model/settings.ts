import type { Hint, ReadsHint } from './hint.js';

type Switch = boolean | 'on' | 'off';
type List = string | string[];

/** The options of `start`. Each is also an attribute of the element, and a `data-` attribute of the script tag. */
export interface Options {
  /** `eager` makes `wcc.js` load the rest at once. By default it waits for an agent. */
  load?: 'eager' | 'on-demand';
  /** A selector whose subtrees are neither offered nor read. */
  exclude?: string;
  /** Pages on which nothing registers, and to which no tool leads. `*` is a wildcard, and a pattern may have a query. */
  excludePaths?: List;
  /** Which built-in tools register. By default, all. */
  tools?: List;
  /** A prefix for every tool's name. `shop` gives `shop_search`. */
  prefix?: string;
  /** `'off'` registers nothing on a page that shows a signed-in visitor. */
  signedIn?: Switch;
  /** Also offer clear search forms that submit by POST. */
  postSearch?: Switch;
  /** `'off'` does nothing in a browser without native WebMCP. */
  polyfill?: Switch;
  /** `'off'` never requests a destination twice. `'on'` does so for signed-in visitors too. */
  readAhead?: Switch;
  /** A token to install before looking for the native API. */
  originTrial?: string;
  /** The address of the site's manifest, to advertise with `<link rel="webmcp">`. */
  manifest?: string;
  /** Register only the tools that the manifest approves. */
  approvedOnly?: Switch;
  /** The address of the file that [`wcc learn`](learning.md) wrote. */
  learned?: string;
  /** Show the inspector. */
  inspect?: Switch;
  /** Corrections of the scan. In markup, each is a `<wcc-hint>` inside the element. */
  hints?: (Hint | ReadsHint)[];
}

type Stated = Exclude<keyof Options, 'hints'>;

export interface Settings {
  /** Each source's value, which may be unknown. */
  load: string[];
  exclude: string[];
  excludePaths: string[];
  tools: string[] | undefined;
  prefix: string;
  signedIn: boolean;
  postSearch: boolean;
  polyfill: boolean;
  readAhead: boolean;
  readAheadSignedIn: boolean;
  originTrial: string[];
  manifest: string[];
  approvedOnly: boolean;
  inspect: boolean;
  /** As they were given, so they may be faulty. */
  hints: (Hint | ReadsHint)[];
}

export const MANIFEST_PATH = '/.well-known/webmcp';

export const SETTING_ATTRIBUTES = [
  'load',
  'exclude',
  'exclude-paths',
  'tools',
  'prefix',
  'signed-in',
  'post-search',
  'polyfill',
  'read-ahead',
  'origin-trial',
  'manifest',
  'approved-only',
  'learned',
  'inspect',
];

export function optionsOf(element: Element, attributePrefix = ''): Options {
  return Object.fromEntries(
    SETTING_ATTRIBUTES.map((name) => [
      name.replace(/-./, (dashed) => dashed.charAt(1).toUpperCase()),
      element.getAttribute(attributePrefix + name) ?? undefined,
    ]),
  );
}

export const split = (list: unknown): string[] => String(list).match(/[^\s,]+/g) ?? [];

/** A misspelt value counts as off, which is the narrower reading. */
export const isOn = (value: string): boolean => /^\s*(on|true|yes|1|)\s*$/i.test(value);

export const prefixFrom = (values: string[]): string => (values.find(Boolean) ?? '').trim().replace(/[a-z\d]$/i, '$&_');

/** Where sources disagree, the narrower wins. A source that leaves a setting out has no say in it. */
export function mergeSettings(sources: Options[]): Settings {
  const given = (name: Stated): string[] =>
    sources.flatMap((source) => (source[name] == null ? [] : [String(source[name]).trim()]));
  const allowed = (name: Stated): boolean => given(name).every(isOn);
  const asked = (name: Stated): boolean => given(name).length > 0 && allowed(name);
  const toolLists = given('tools').map(split);
  return {
    load: split(given('load')),
    exclude: given('exclude').filter(Boolean),
    excludePaths: split(given('excludePaths')),
    tools: toolLists[0]?.filter((tool) => toolLists.every((list) => list.includes(tool))),
    prefix: prefixFrom(given('prefix')),
    signedIn: allowed('signedIn'),
    postSearch: asked('postSearch'),
    polyfill: allowed('polyfill'),
    readAhead: allowed('readAhead'),
    readAheadSignedIn: asked('readAhead'),
    originTrial: split(given('originTrial')),
    manifest: [...new Set(given('manifest'))].map((address) => address || MANIFEST_PATH),
    // Here it is on that is the narrower reading.
    approvedOnly: given('approvedOnly').some((value) => !/^(off|false|no|0)$/i.test(value)),
    inspect: asked('inspect'),
    hints: sources.flatMap(({ hints }) => hints ?? []),
  };
}
