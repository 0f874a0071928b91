import type { Hint } from '../model/hint.js';
import type { OptIn } from '../model/opt-in.js';
import { optionsOf, type Options } from '../model/settings.js';
import { attribute, byTag, queryAll } from './node.js';

const OWN_FILE = /\bwcc([.-]capabilities)?(\.\w+)*\.js|wcc-capabilities/;

export const isOwnScript = (script: Element): boolean => OWN_FILE.test(attribute(script, 'src'));

const attributesOf = (element: Element): unknown =>
  Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));

/** What a `<wcc-capabilities>` states, by its attributes and its hints. */
export const optionsOfHost = (host: Element): Options => ({
  ...optionsOf(host),
  hints: queryAll(host, 'wcc-hint').map(attributesOf) as Hint[],
});

/** The settings that a document's markup states. They count even before the element is defined. */
export function optionsIn(source: Document): Options[] {
  return [
    ...byTag(source, 'script')
      .filter(isOwnScript)
      .map((script) => optionsOf(script, 'data-')),
    ...byTag(source, 'wcc-capabilities').map(optionsOfHost),
  ];
}

export function optInOf(tool: Element): OptIn {
  const read = (name: string): string => attribute(tool, name).trim();
  return { for: read('for'), name: read('name'), mode: read('mode').toLowerCase(), description: read('description') };
}

export const optInsIn = (source: Document): OptIn[] => queryAll(source, 'wcc-capabilities wcc-tool').map(optInOf);
