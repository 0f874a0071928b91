// The engine chunk: what the script tag loads.
import { showInspector } from '../../components/inspector/show.js';
import type { Options } from '../model/settings.js';
import { join } from '../runtime/shared.js';
import './element.js';

export function boot(options: Options): void {
  join({ options: () => options, showInspector });
}
