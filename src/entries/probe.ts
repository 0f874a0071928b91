// What the command line evaluates in each page that it opens.
import { createProbe } from '../inspect/probe.js';
import { PROBE_KEY } from '../model/keys.js';
import { boot } from './engine.js';

// The page's own copy of the script, if it has one, defines the elements.
const startOwn = (): Promise<void> => import('./element.js').then(() => void boot(null));

Object.defineProperty(document, Symbol.for(PROBE_KEY), { value: createProbe(startOwn), configurable: true });
