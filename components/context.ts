import { createContext } from '@lit/context';
import type { OptIn } from '../src/model/opt-in.js';

/** How a `<wcc-tool>` tells its `<wcc-capabilities>` about itself. Pages can see context requests, so no policy goes this way. */
export interface OptInHost {
  set(tool: Element, optIn: OptIn | undefined): void;
}

export const optInContext = createContext<OptInHost>(Symbol.for('wcc-capabilities.opt-ins'));
