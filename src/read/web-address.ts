import { isWeb } from '../dom/address.js';
import type { Page } from '../scan/page.js';

/** Where a link leads, unless it only runs a script. */
export function webAddressOf(page: Page, link: Element): URL | undefined {
  const { url } = page.link(link);
  return url && isWeb(url) ? url : undefined;
}
