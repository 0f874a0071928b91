import type { OptIn } from '../model/opt-in.js';
import { attribute, queryAll } from './node.js';

export function optInOf(tool: Element): OptIn {
  const read = (name: string): string => attribute(tool, name).trim();
  return { for: read('for'), name: read('name'), mode: read('mode').toLowerCase(), description: read('description') };
}

export const optInsIn = (source: Document): OptIn[] => queryAll(source, 'wcc-capabilities wcc-tool').map(optInOf);
