// How a `<wcc-tool>` tells its `<wcc-capabilities>` about itself. Pages can see context requests, so no policy goes this way.
import { ContextConsumer, ContextProvider, createContext } from '@lit/context';
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { optInOf } from '../../src/dom/stated-opt-ins.js';
import type { OptIn } from '../../src/model/opt-in.js';

/** What a `<wcc-capabilities>` keeps for its `<wcc-tool>`s. */
export interface OptInStore {
  optIns: Map<Element, OptIn>;
  rescan(): void;
}

interface OptInHost {
  set(tool: Element, optIn: OptIn | undefined): void;
}

const context = createContext<OptInHost>(Symbol.for('wcc-capabilities.opt-ins'));
const providing = new WeakSet<HTMLElement>();

function provide({ optIns, rescan }: OptInStore, host: HTMLElement): void {
  if (providing.has(host)) return;
  providing.add(host);
  const set: OptInHost['set'] = (tool, optIn) => {
    if (optIn) optIns.set(tool, optIn);
    else optIns.delete(tool);
    rescan();
  };
  new ContextProvider(host, { context, initialValue: { set } });
}

/** A consumer's host must take controllers. The element has one of its own, which passes its life on to the consumer. */
const NOT_REACTIVE: ReactiveControllerHost = {
  addController() {},
  removeController() {},
  requestUpdate() {},
  updateComplete: Promise.resolve(true),
};

export function consume(host: HTMLElement, providers: Map<HTMLElement, OptInStore>): ReactiveController {
  const consumer = new ContextConsumer(Object.assign(host, NOT_REACTIVE), { context });
  const hostUpdate = (): void => consumer.value?.set(host, optInOf(host));
  return {
    hostConnected() {
      providers.forEach(provide);
      consumer.hostConnected();
      if (!consumer.value)
        console.warn('wcc-capabilities: <wcc-tool> has no effect here. Put it inside <wcc-capabilities>.');
      hostUpdate();
    },
    hostUpdate,
    hostDisconnected() {
      consumer.value?.set(host, undefined);
      consumer.value = undefined;
      consumer.hostDisconnected();
    },
  };
}
