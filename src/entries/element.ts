import { WccCapabilities } from '../../components/capabilities/capabilities.js';
import { define } from '../../components/define.js';
import { WccTool } from '../../components/tool/tool.js';

import type { Run } from '../model/run.js';

// The provider comes first, so that it is there when a `<wcc-tool>` asks for it.
define('wcc-capabilities', WccCapabilities);
define('wcc-tool', WccTool);

export type { WccCapabilities, WccTool };

declare global {
  interface HTMLElementTagNameMap {
    'wcc-capabilities': WccCapabilities;
    'wcc-tool': WccTool;
  }
  interface GlobalEventHandlersEventMap {
    'wcc-change': Event;
    'wcc-call': CustomEvent<Run>;
  }
}
