import { equipCapabilities } from './capabilities/controller.js';
import type { Equip } from './host.js';
import { equipTool } from './tool/controller.js';

export const equip: Equip = (host) => (host.localName === 'wcc-tool' ? equipTool : equipCapabilities)(host);
