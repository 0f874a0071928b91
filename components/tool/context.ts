// How a `<wcc-tool>` tells its `<wcc-capabilities>` about itself. Pages can see context requests, so no policy goes this way.
import { createContext } from '@lit/context';
import type { OptIn } from '../../src/model/opt-in.js';

/** Keeps what an element states, or with `undefined` forgets it. */
type SetOptIn = (tool: Element, optIn: OptIn | undefined) => void;

export const optInContext = createContext<SetOptIn>(Symbol.for('wcc-capabilities.opt-ins'));
