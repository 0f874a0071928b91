import { ContextConsumer } from '@lit/context';
import { optInOf } from '../../src/dom/stated-settings.js';
import type { Host } from '../host.js';
import { optInContext } from './context.js';

/** Keeps the `<wcc-capabilities>` around a `<wcc-tool>` told of it. */
export function equipTool(host: Host): void {
  // The consumer asks at each connection, and has the host updated when it is answered.
  const consumer = new ContextConsumer(host, { context: optInContext });
  host.addController({
    hostConnected() {
      if (!consumer.value)
        console.warn('wcc-capabilities: <wcc-tool> has no effect here. Put it inside <wcc-capabilities>.');
    },
    hostUpdate: () => consumer.value?.(host, optInOf(host)),
    hostDisconnected() {
      consumer.value?.(host, undefined);
      consumer.value = undefined;
    },
  });
}
