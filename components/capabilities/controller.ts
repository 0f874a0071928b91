import { optionsOfHost } from '../../src/dom/stated-settings.js';
import type { OptIn } from '../../src/model/opt-in.js';
import { join } from '../../src/runtime/join.js';
import type { Source } from '../../src/runtime/shared.js';
import type { Controller } from '../host.js';
import { showInspector } from '../inspector/show.js';
import { providers, whenToolsAreEquipped } from '../tool/controller.js';

/** Makes a `<wcc-capabilities>` a source of the runtime while it is on the page. */
export function equipCapabilities(host: HTMLElement): Controller {
  const optIns = new Map<Element, OptIn>();
  const source: Source = {
    element: host,
    options: () => optionsOfHost(host),
    prepare: whenToolsAreEquipped,
    optIns: () => [...optIns.values()],
    readsReport: true,
    showInspector,
  };
  const rescan = (): void => void controller.runtime?.rescan();
  const controller: Controller = {
    hostConnected() {
      providers.set(host, { optIns, rescan });
      controller.runtime = join(source);
    },
    hostUpdate: rescan,
    hostDisconnected() {
      providers.delete(host);
      controller.runtime = void controller.runtime?.detach(source);
    },
  };
  return controller;
}
