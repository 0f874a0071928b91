// Text is folded, not hidden, where a visible control unfolds it.
import type { Page } from '../../detect/page.js';
import { attribute, matches, query, queryAll, rawText, referenced, rootOf, tagOf } from '../../dom/node.js';
import { mapped, type Steps } from '../../dom/steps.js';
import type { PageTree } from '../../tree/page-tree.js';
import { MENUS, OVERLAYS } from '../../tree/roles.js';
import { lineage, parentOf, precedes } from '../../tree/structure.js';
import { textOf } from '../../tree/text.js';

export interface Fold {
  control: Element;
  panel: Element | undefined;
  /** For a tab, whose panel stands apart from it. */
  title: string;
}

export interface Folds {
  byControl: Map<Element, Fold>;
  byPanel: Map<Element | undefined, Fold>;
  /** Whether folded text is read. What a signed-in visitor keeps folded may be private. */
  areRead: boolean;
}

const CONTROLS =
  'details > summary:first-of-type,[role=tab],[aria-expanded][aria-controls],:is(h2,h3,h4,[role=heading]) > [aria-expanded]';
const OPENS_POPUP = '[aria-haspopup]:not([aria-haspopup=false]),[role=combobox],[role=menuitem],input';
const MOST_FOLDS = 2000;

export function panelOf(control: Element): Element | undefined {
  if (tagOf(control) === 'summary') return parentOf(control);
  const id = attribute(control, 'id');
  const labelled = (): Element | undefined =>
    id ? query(rootOf(control), `:is([role=tabpanel],[role=region])[aria-labelledby~="${CSS.escape(id)}"]`) : undefined;
  return referenced(control, 'aria-controls')[0] ?? labelled();
}

export const isFolded = (control: Element): boolean =>
  !matches(control, 'details[open] > summary,[aria-expanded=true],[aria-selected=true]');

export function* foldsOf(page: Page): Steps<Folds> {
  const { tree, inventory } = page;
  const controls = inventory.roots.flatMap((root) => queryAll(root, CONTROLS)).slice(0, MOST_FOLDS);
  const folds = yield* mapped(controls, (control): Fold[] => {
    const panel = panelOf(control);
    const isPopup =
      matches(control, OPENS_POPUP) || (panel && matches(panel, `${OVERLAYS},${MENUS},[role=listbox],[role=tooltip]`));
    if (isPopup || matches(control, ':disabled,[aria-disabled=true]')) return [];
    return [{ control, panel, title: matches(control, '[role=tab]') ? textOf(tree, control, { limit: 60 }) : '' }];
  });
  return {
    byControl: new Map(folds.flat().map((fold) => [fold.control, fold])),
    byPanel: new Map(folds.flat().map((fold) => [fold.panel, fold])),
    areRead: !page.isSignedIn(),
  };
}

/** Whether the panel has text, comes after its control, and is not hidden by something around it that we cannot unfold. */
export function isWithinReach(tree: PageTree, { control, panel }: Fold): boolean {
  if (!panel || tagOf(control) === 'summary') return panel !== undefined;
  const around = new Set(lineage(control));
  const wrappers = lineage(panel)
    .slice(1)
    .filter((near) => !around.has(near));
  return rawText(panel).trim() !== '' && precedes(control, panel) && !wrappers.some(tree.concealment);
}
