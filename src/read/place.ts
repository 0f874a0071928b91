import { formOf, inputType, methodOf } from '../dom/forms.js';
import { attribute, fromDocument } from '../dom/node.js';
import { publicAddress, withoutTokens } from '../classify/redact.js';
import { groupBy } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { shorten, tidy } from '../model/text.js';
import type { Page } from '../scan/page.js';

/** The names of hidden fields whose values a GET form would put into an address. */
export function hiddenNamesIn({ inventory }: Page): string[] {
  const byName = groupBy(inventory.controls.slice(0, LIMITS.controls * 5), (control) => attribute(control, 'name'));
  const isSent = (control: Element): boolean => {
    const form = formOf(control);
    return form !== undefined && methodOf(form) === 'get';
  };
  return [...byName].flatMap(([name, controls]) =>
    controls.every((control) => inputType(control) === 'hidden') && controls.slice(0, 20).some(isSent) ? name : [],
  );
}

/** Where a page is, and how its addresses are shown to an agent. */
export interface Place {
  head: { url: string; title: string };
  show(url: URL): string;
}

export function placeOf(page: Page, earlierHiddenNames: string[]): Place {
  const { view } = page;
  // Pages carry their facets from form to form in hidden fields. A value that is a facet's label is no secret.
  const facets = page.linkFields.map(({ value }) => String(value).toLowerCase());
  const isFacet = (name: string): boolean => facets.includes(view.url.searchParams.get(name)?.toLowerCase() ?? '');
  const hidden = new Set([...earlierHiddenNames, ...hiddenNamesIn(page)].filter((name) => !isFacet(name)));
  const show = (url: URL): string => publicAddress(url, view.url, hidden);
  return {
    head: { url: show(view.url), title: shorten(withoutTokens(tidy(fromDocument(view.document, 'title'))), 80) },
    show,
  };
}
