// The engine chunk: what the script tag loads.
import { showInspector } from '../../components/inspector/show.js';
import type { Started } from '../loader/lent.js';
import { mergeSettings, optionsOf } from '../model/settings.js';
import { join } from '../runtime/join.js';
import { obtainContext } from '../webmcp/obtain.js';

export { equip } from '../../components/equip.js';

export function boot(script: Element | null): Started {
  const options = script ? optionsOf(script, 'data-') : {};
  const runtime = join({ options: () => options, showInspector });
  return { runtime, context: () => obtainContext(mergeSettings(runtime.basis.options)) };
}
