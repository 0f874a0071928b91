import type {} from 'react';
import type { WccCapabilities } from '../../components/capabilities/capabilities.js';
import { defineElements } from '../../components/elements.js';
import { equip } from '../../components/equip.js';
import { equipWith } from '../../components/host.js';
import type { WccTool } from '../../components/tool/tool.js';
import type { Hint } from '../model/hint.js';
import type { Mode } from '../model/opt-in.js';
import type { Run } from '../model/run.js';
import { waitingTag } from '../runtime/waiting.js';

equipWith(equip);
defineElements();
// A tag that has defined the elements first gives them life only once it starts.
if (typeof document !== 'undefined') void waitingTag()?.wake();

export type { WccCapabilities, WccTool };

type Switch = boolean | '' | 'on' | 'off';

interface CommonProps {
  children?: unknown;
  id?: string;
  key?: string | number;
  ref?: unknown;
}

export interface WccCapabilitiesProps
  extends
    CommonProps,
    Partial<Record<'load', 'eager' | 'on-demand'>>,
    Partial<Record<'exclude' | 'exclude-paths' | 'tools' | 'prefix' | 'origin-trial' | 'manifest' | 'learned', string>>,
    // React drops an attribute that is false, so these are turned off by name.
    Partial<Record<'signed-in' | 'polyfill' | 'read-ahead', 'on' | 'off'>>,
    Partial<Record<'post-search' | 'approved-only' | 'inspect', Switch>> {}

export interface WccToolProps extends CommonProps {
  for: string;
  mode: Mode;
  name?: string;
  description?: string;
}

export interface WccHintProps extends CommonProps, Partial<Omit<Hint, 'as' | 'paths'>> {
  as: Hint['as'] | 'reads';
  request?: string;
  paths?: string;
}

declare module 'react' {
  // eslint-disable-next-line @typescript-eslint/no-namespace
  namespace JSX {
    interface IntrinsicElements {
      'wcc-capabilities': WccCapabilitiesProps;
      'wcc-tool': WccToolProps;
      'wcc-hint': WccHintProps;
      'wcc-inspector': CommonProps;
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'wcc-capabilities': WccCapabilities;
    'wcc-tool': WccTool;
    'wcc-inspector': HTMLElement;
  }
  interface GlobalEventHandlersEventMap {
    'wcc-change': Event;
    'wcc-call': CustomEvent<Run>;
  }
}
