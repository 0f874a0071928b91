import { requestOf, type FormFacts } from '../detect/forms.js';
import { isReachable } from '../detect/openers.js';
import { attribute } from '../dom/node.js';
import { firstOfEach } from '../model/collections.js';
import type { RefusalCode } from '../model/refusals.js';
import { digest, shorten, tidy } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { formLabel } from '../safety/form-rules.js';
import { withoutSecrets } from '../safety/secrets.js';

/** A form of a page, as a baseline remembers it. */
export interface FormEntry {
  /** The same while it goes to the same place and asks for the same things. */
  key: string;
  label: string;
  /** The tool that uses it, or else why none does. */
  tool?: string;
  code?: RefusalCode;
}

export function formsOf({ page, searches, filters, writes, withheld }: Offer): FormEntry[] {
  const toolOf = (form: FormFacts): string | undefined =>
    (
      searches.find(({ box }) => box?.form.element === form.element) ??
      writes.find((write) => [write.form, ...(write.items ?? [])].some(({ element }) => element === form.element)) ??
      filters.find(({ properties }) => properties.some((property) => property.form?.element === form.element))
    )?.name;
  const entries = page.forms.map((form): FormEntry => {
    const { method, url } = requestOf(page.tree, form);
    const path = url?.pathname === page.tree.url.pathname ? '' : url?.pathname;
    const names = [...new Set(form.fields.map(({ element }) => attribute(element, 'name').replace(/\d+/g, '')))].sort();
    const verdict = withheld.find(({ element }) => element === form.element);
    const name = attribute(form.element, 'toolname');
    return {
      key: digest(`${method} ${path?.replace(/\d+/g, '')} ${names.join()} ${name}`),
      label: isReachable(page.tree, form.element)
        ? shorten(withoutSecrets(tidy(formLabel(form))), 60)
        : 'Hidden element',
      tool: name || toolOf(form),
      code: verdict?.code,
    };
  });
  return firstOfEach(entries, ({ key }) => key);
}
