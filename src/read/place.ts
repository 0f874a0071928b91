import { addressOf } from '../detect/links.js';
import type { Page } from '../detect/page.js';
import { attribute, fromDocument } from '../dom/node.js';
import { fold } from '../lexicon/match.js';
import { groupBy } from '../model/collections.js';
import { LIMITS } from '../model/limits.js';
import { shorten, tidy } from '../model/text.js';
import { hiddenValueDigest, publicAddress } from '../safety/redact.js';
import { withoutSecrets } from '../safety/secrets.js';
import { formOf, inputType, methodOf } from '../tree/forms.js';

/** The hidden fields whose values a GET form would put into an address. One that stands in for a checkbox is not among them. */
export function hiddenFieldsAmong(controls: Element[]): Element[] {
  const isSent = (control: Element): boolean => {
    const form = formOf(control);
    return form !== undefined && methodOf(form) === 'get';
  };
  const byName = groupBy(controls.slice(0, LIMITS.controls * 5), (control) => attribute(control, 'name'));
  return [...byName.values()]
    .filter((like) => like.every((control) => inputType(control) === 'hidden') && like.slice(0, 20).some(isSent))
    .flat();
}

export const digestOfField = (field: Element): string =>
  hiddenValueDigest(attribute(field, 'name'), attribute(field, 'value'));

/** Where a page is, and how its addresses are shown to an agent. */
export interface Place {
  head: { url: string; title: string };
  show(url: URL): string;
}

/** `submitted` are the digests of the hidden values that earlier calls have sent. */
export function placeOf(page: Page, submitted: string[]): Place {
  const { tree } = page;
  const hidden = new Set([...submitted, ...hiddenFieldsAmong(page.inventory.controls).map(digestOfField)]);
  const title = tidy(fromDocument(tree.document, 'title'));
  // Pages carry their facets and their own name from form to form in hidden fields. What they also show, or link to, is no secret.
  const shown = [title, ...page.placedFields.map(({ value }) => String(value))].map((text) => ` ${fold(text)} `);
  const isLinked = (name: string, value: string): boolean =>
    page.inventory.links
      .slice(0, LIMITS.controls)
      .some(
        (link) =>
          addressOf(tree, link)?.searchParams.getAll(name).includes(value) && /\?/.test(attribute(link, 'href')),
      );
  for (const [name, value] of tree.url.searchParams) {
    const key = hiddenValueDigest(name, value);
    if (hidden.has(key) && (shown.some((text) => text.includes(` ${fold(value)} `)) || isLinked(name, value)))
      hidden.delete(key);
  }
  const show = (url: URL): string => publicAddress(url, tree.url, hidden);
  return {
    head: { url: show(tree.url), title: shorten(withoutSecrets(title), 80) },
    show,
  };
}
