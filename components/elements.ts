import { WccCapabilities } from './capabilities/capabilities.js';
import { define } from './define.js';
import { WccTool } from './tool/tool.js';

export function defineElements(): void {
  // The provider comes first, so that it is there when a `<wcc-tool>` asks for it.
  define('wcc-capabilities', WccCapabilities);
  define('wcc-tool', WccTool);
}
