// What the command line evaluates in each page that it opens.
import { createProbe } from '../inspect/probe.js';
import { PROBE_KEY } from '../model/keys.js';

// The page's own copy of the script, if it has one, defines the elements.
const defineElements = (): Promise<unknown> => import('./element.js');

Object.defineProperty(document, Symbol.for(PROBE_KEY), { value: createProbe(defineElements), configurable: true });
