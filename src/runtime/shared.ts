import { RUNTIME_KEY } from '../model/keys.js';
import { Runtime, type Source } from './runtime.js';

// A page may load several copies of this code: a script tag twice, or a tag and an import. They meet here.
const KEY = Symbol.for(RUNTIME_KEY);

export function runningRuntime(): Runtime | undefined {
  const runtime = Reflect.get(document, KEY) as Runtime | undefined;
  return runtime?.isStopped ? undefined : runtime;
}

/** Joins the page's runtime, starting it if need be. */
export function join(source: Source): Runtime {
  const runtime = runningRuntime() ?? new Runtime();
  Object.defineProperty(document, KEY, { value: runtime, configurable: true });
  runtime.attach(source);
  return runtime;
}
