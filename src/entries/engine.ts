// The chunk that scans, which the script tag loads.
import { showInspector } from '../../components/inspector/show.js';
import type { Options } from '../model/settings.js';
import { join } from '../runtime/join.js';
import type { SharedRuntime } from '../runtime/shared.js';

export { equip } from '../../components/equip.js';

export const boot = (options: Options): SharedRuntime => join({ options: () => options, isTag: true, showInspector });
