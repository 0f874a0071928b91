import type { Page } from '../detect/page.js';
import { create } from '../dom/node.js';
import { judgeLink } from '../safety/link-rules.js';
import { withheld } from '../safety/verdict.js';

/** Judges an address as a link to it would be, and throws the refusal if there is one. */
export function allowedAddress(page: Page, href: string): URL {
  const link = Object.assign(create('a'), { href });
  const url = new URL(link.href);
  const verdict = judgeLink(page, link, 'navigate');
  if (verdict) throw withheld(verdict);
  return url;
}
