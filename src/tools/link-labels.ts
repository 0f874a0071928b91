import type { Page } from '../detect/page.js';
import { attribute, rawText } from '../dom/node.js';
import { shorten } from '../model/text.js';
import { withoutSecrets } from '../safety/secrets.js';

export const linkLabel = (page: Page, link: Element): string =>
  shorten(withoutSecrets(page.link(link).wording[0] ?? ''), 80);

/** Cheap to get, and holds every word of the label. An icon's name needs the costly way. */
export function roughLabel(page: Page, link: Element): string {
  return link.firstElementChild
    ? page.link(link).wording.join(' ')
    : `${rawText(link)} ${attribute(link, 'aria-label')} ${attribute(link, 'title')}`.trim();
}
