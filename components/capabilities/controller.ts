import { ContextProvider } from '@lit/context';
import { optionsOfHost } from '../../src/dom/stated-settings.js';
import type { OptIn } from '../../src/model/opt-in.js';
import { join } from '../../src/runtime/join.js';
import type { Source } from '../../src/runtime/shared.js';
import type { Host } from '../host.js';
import { showInspector } from '../inspector/show.js';
import { optInContext } from '../tool/context.js';

/** Makes a `<wcc-capabilities>` a source of the runtime while it is on the page, with the opt-ins inside it. */
export function equipCapabilities(host: Host): void {
  const optIns = new Map<Element, OptIn>();
  const source: Source = {
    element: host,
    options: () => optionsOfHost(host),
    optIns: () => [...optIns.values()],
    showInspector,
  };
  const setOptIn = (tool: Element, optIn: OptIn | undefined): void => {
    if (optIn) optIns.set(tool, optIn);
    else optIns.delete(tool);
    host.requestUpdate();
  };
  new ContextProvider(host, { context: optInContext, initialValue: setOptIn });
  host.addController({
    hostConnected: () => void (host.runtime = join(source)),
    hostUpdate: () => void host.runtime?.rescan(),
    hostDisconnected: () => (host.runtime = void host.runtime?.detach(source)),
  });
}
