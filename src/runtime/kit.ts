// The code that a scan goes by. Most widgets load only where a page shows a sign of one, and hints where it has some.
import type { Composer, Corrector } from '../classify/offer.js';
import { lazily } from '../dom/chunks.js';
import { query } from '../dom/node.js';
import type { Hint } from '../model/hint.js';
import type { Widget } from '../scan/widget.js';
import * as basic from '../widgets/catalogue.js';

interface Kit {
  widgets: Widget[];
  composer?: Composer;
}

const SIGNS = `${['box', 'group', 'list', 'slider', 'switch', 'spinbutton', 'header'].map((role) => `[role$=${role} i]`).join()},
  [aria-haspopup],[aria-pressed],[aria-expanded],[contenteditable],details,button.active,th,button + button,
  input:not([type=hidden i],[type=search i],[type=submit i],[name=q],[method=post i] :not([type=radio i])),select`;

const loadComposites = lazily(() => import('./composites.js'));

let kit: Kit = { widgets: Object.values(basic) };

export const currentKit = (): Kit => kit;

export function learnKit({ widgets, composer }: Kit): void {
  kit = { widgets: [...Object.values(basic), ...widgets], composer };
}

export const lacksWidgets = (roots: ParentNode[]): boolean => !kit.composer && roots.some((root) => query(root, SIGNS));

export const learnWidgets = async (): Promise<void> => learnKit((await loadComposites()).COMPOSITES);

type CorrectorOf = (hints: Hint[]) => Corrector;

const loadHints = lazily(() => import('../hints/corrector.js'));

/** Undefined until the code for hints has come. */
export let correctorOf: CorrectorOf | undefined;

export const learnCorrector = (given: CorrectorOf): void => void (correctorOf = given);

export const learnHints = async (): Promise<void> => learnCorrector((await loadHints()).correctorOf);
