import { Runtime } from './runtime.js';
import { runningRuntime, share, type SharedRuntime, type Source } from './shared.js';

/** Joins the page's runtime, starting it if need be. */
export function join(source: Source): SharedRuntime {
  const runtime = runningRuntime() ?? new Runtime();
  share(runtime);
  runtime.attach(source);
  return runtime;
}
