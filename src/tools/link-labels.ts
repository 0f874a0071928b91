import type { Page } from '../detect/page.js';
import { attribute, rawText } from '../dom/node.js';

/** Cheap to get, and holds every word of the label. An icon's name needs the costly way. */
export function roughLabel(page: Page, link: Element): string {
  return link.firstElementChild
    ? page.link(link).wording.join(' ')
    : `${rawText(link)} ${attribute(link, 'aria-label')} ${attribute(link, 'title')}`.trim();
}
