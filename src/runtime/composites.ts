// The root of the chunk that loads only where a page may have a control of several parts.
import { composerOf } from '../classify/compose/composer.js';
import type { Composer } from '../classify/offer.js';
import type { Widget } from '../scan/widget.js';
import * as composites from '../widgets/composites.js';

const widgets = Object.values(composites);

export const COMPOSITES: { widgets: Widget[]; composer: Composer } = { widgets, composer: composerOf(widgets) };
