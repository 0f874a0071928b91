import { VERSION } from '../model/version.js';
import { Runtime } from './runtime.js';
import { anyRuntime, runningRuntime, share, type SharedRuntime, type Source } from './shared.js';
import { takeOverFromTag, waitingTag } from './waiting.js';

/** Each version would offer tools without the other's settings, so neither does. */
function stopBoth(): SharedRuntime {
  console.warn(
    `wcc-capabilities: this page loads ${VERSION} and another version. Load one only. Nothing is registered.`,
  );
  const waiting = waitingTag();
  if (waiting) void waiting.wake().then(() => anyRuntime()?.stop());
  anyRuntime()?.stop();
  const runtime = new Runtime();
  runtime.stop();
  return runtime;
}

/** Joins the page's runtime, starting it if need be. */
export function join(source: Source): SharedRuntime {
  if ([anyRuntime(), waitingTag()].some((copy) => copy && copy.version !== VERSION)) return stopBoth();
  const runtime = runningRuntime() ?? new Runtime(takeOverFromTag());
  share(runtime);
  runtime.attach(source);
  return runtime;
}
