import { requestOf, type FormFacts } from '../detect/forms.js';
import { isReachable } from '../detect/openers.js';
import type { Page } from '../detect/page.js';
import { isWeb } from '../dom/address.js';
import { attribute } from '../dom/node.js';
import { groupBy } from '../model/collections.js';
import type { RefusalCode } from '../model/refusals.js';
import { digest, shorten, tidy } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { formLabel } from '../safety/form-rules.js';
import { publicAddress } from '../safety/redact.js';
import { withoutSecrets } from '../safety/secrets.js';
import { closest } from '../tree/structure.js';

/** A form of a page, as a baseline remembers it. */
export interface FormEntry {
  /** The same while it goes to the same place and asks for the same things. */
  key: string;
  label: string;
  /** Its method and path, and its fields' names, each without numbers. */
  action: string;
  fields: string[];
  /** The labels of all the page's forms with this key. Those in results count as one, because their number varies. */
  labels: string[];
  /** The tool that uses it, or else why none does. */
  tool?: string;
  code?: RefusalCode;
}

const MOST_TWINS = 10;

/** Hidden text reaches no report, so a form that is not shown is named by where it is and what it sends. */
function labelOfForm({ tree }: Page, form: FormFacts, action: string): string {
  const label = isReachable(tree, form.element) ? shorten(withoutSecrets(tidy(formLabel(form))), 60) : 'Form';
  if (label !== 'Form' || tree.isShown(form.element)) return label;
  return `${action}, ${closest(form.element, 'dialog,[role=dialog],[popover]') ? 'in a closed dialog' : 'hidden'}`;
}

/** An action such as `javascript:` or `mailto:` has no path to show. */
const publicPath = (url: URL, here: URL): string =>
  isWeb(url) ? publicAddress(new URL(url.origin + url.pathname), here) : url.protocol;

export function formsOf({ page, searches, filters, writes, withheld }: Offer): FormEntry[] {
  const toolOf = (form: FormFacts): string | undefined =>
    (
      searches.find(({ box }) => box?.form.element === form.element) ??
      writes.find((write) => [write.form, ...(write.items ?? [])].some(({ element }) => element === form.element)) ??
      filters.find(({ properties }) => properties.some((property) => property.form?.element === form.element))
    )?.name;
  const entryOf = (form: FormFacts): Omit<FormEntry, 'labels'> & { isInRow: boolean } => {
    const { method, url } = requestOf(page.tree, form);
    const path = url?.pathname === page.tree.url.pathname ? '' : url?.pathname;
    const names = [...new Set(form.fields.map(({ element }) => attribute(element, 'name').replace(/\d+/g, '')))].sort();
    const name = attribute(form.element, 'toolname');
    const shownPath = path && url ? publicPath(url, page.tree.url) : 'this page';
    const action = `${method.toUpperCase()} ${shownPath.replace(/\d+/g, 'N')}`;
    return {
      key: digest(`${method} ${path?.replace(/\d+/g, '')} ${names.join()} ${name}`),
      label: labelOfForm(page, form, action),
      action,
      fields: names.filter(Boolean).map((each) => shorten(withoutSecrets(each), 40)),
      tool: name || toolOf(form),
      code: withheld.find(({ element }) => element === form.element)?.code,
      isInRow: Boolean(page.list?.holds(form.element)),
    };
  };
  return [...groupBy(page.forms.map(entryOf), ({ key }) => key).values()].map(([{ isInRow, ...first }, ...others]) => ({
    ...first,
    labels: [first, ...others.filter((each) => !each.isInRow)].map(({ label }) => label).slice(0, MOST_TWINS),
  }));
}
