// The engine chunk: what the script tag loads.
import { showInspector } from '../../components/inspector/show.js';
import { optionsOf } from '../model/settings.js';
import { join } from '../runtime/join.js';
import './element.js';

export function boot(script: Element | null): void {
  const options = script ? optionsOf(script, 'data-') : {};
  join({ options: () => options, showInspector });
}
