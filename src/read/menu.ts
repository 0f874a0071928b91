// Where an agent can go from a page: the links of its menus, and the controls that show something.
import type { Page } from '../detect/page.js';
import { chromeAround } from '../detect/regions.js';
import { attribute, matches } from '../dom/node.js';
import { mapped, where, type Steps } from '../dom/steps.js';
import { isExactly } from '../lexicon/match.js';
import { shorten } from '../model/text.js';
import { viewsOf } from '../offer/views.js';
import { isNavigable } from '../safety/link-rules.js';
import { withoutSecrets } from '../safety/secrets.js';
import { closest, precedes } from '../tree/structure.js';
import { textOf } from '../tree/text.js';

const EXAMINED = 150;
const MOST_CHARS = 40;
const NO_PLACE = ['logo|rss|rss feed|skip to * content|skip to content|toggle sidebar|toggle breadcrumbs'];

export const linkLabel = (page: Page, link: Element): string =>
  shorten(withoutSecrets(page.link(link).wording[0] ?? ''), 80);

/** Without what is there only for screen readers, unless that is all. */
export function drawnLabel(page: Page, link: Element): string {
  return shorten(withoutSecrets(textOf(page.tree, link).replace(/^(.+) \1$/, '$1')), 80) || linkLabel(page, link);
}

/** Labels that `navigate` takes, in the page's order. */
export function* menuOf(page: Page): Steps<string[]> {
  const { tree, inventory, list, pager } = page;
  const filters = new Set(page.placedFields.flatMap(({ choices }) => choices.map(({ element }) => element)));
  const isApart = (element: Element): boolean =>
    !(list?.isClear && list.holds(element)) &&
    !pager?.elements.includes(element) &&
    !filters.has(element) &&
    !closest(element, 'footer');
  const links = yield* where(
    inventory.links.slice(0, EXAMINED),
    (link) =>
      (chromeAround(link) ?? matches(link, '[role=tab]')) &&
      !/^#[^/!]/.test(attribute(link, 'href')) &&
      isApart(link) &&
      tree.isShown(link) &&
      isNavigable(page, link),
  );
  const views = [...(yield* viewsOf(page)).values()].filter(({ element, verdict }) => !verdict && isApart(element));
  const entries = [...(yield* mapped(links, (element) => ({ element, label: drawnLabel(page, element) }))), ...views];
  const labels = entries.sort((a, b) => (precedes(a.element, b.element) ? -1 : 1)).map(({ label }) => label);
  return [...new Set(labels)].filter(
    (label) => /[^\d\s]{2}/.test(label) && label.length <= MOST_CHARS && !isExactly(label, 'signIn', NO_PLACE),
  );
}
