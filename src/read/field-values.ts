import type { Page } from '../detect/page.js';
import { attribute, matches, queryAll } from '../dom/node.js';
import { foldCode } from '../lexicon/match.js';
import { memoize } from '../model/collections.js';
import { looksLikeToken } from '../safety/address-rules.js';
import type { Edits } from '../safety/edits.js';
import { formOf, inputType, secretIn } from '../tree/forms.js';
import { isInExcluded } from '../tree/page-tree.js';
import { FIELDS } from '../tree/roles.js';
import { labelsFor } from '../tree/titles.js';

/** A detail page may keep its values in fields. Secrets, the forms around them and the visitor's own typing stay out. */
export function valueReader({ tree }: Page, edits: Edits): (control: Element) => string {
  const isSecret = (control: Element): boolean => secretIn(control, labelsFor(tree, control).join(' ')) !== undefined;
  // A page expires too, so a date of expiry alone makes no form one for a card.
  const isExpiry = (control: Element): boolean =>
    /\bexpir/.test(foldCode(attribute(control, 'name'))) && !matches(control, '[type=password i],[autocomplete*=cc-]');
  const holdsSecret = memoize(
    (form: Element | undefined) =>
      form !== undefined &&
      queryAll(form, FIELDS)
        .slice(0, 200)
        .some((control) => isSecret(control) && !isExpiry(control)),
  );
  return (control) => {
    const type = inputType(control);
    if (/^(submit|button)$/.test(type) && matches(control, ':disabled')) return attribute(control, 'value');
    if (
      /^(submit|button|reset|image|file)$/.test(type) ||
      edits.has(control) ||
      // What the visitor types in a frame is not followed.
      control.ownerDocument !== tree.document ||
      isSecret(control) ||
      holdsSecret(formOf(control))
    )
      return '';
    if (control instanceof HTMLSelectElement)
      return [...control.selectedOptions]
        .filter((option) => !isInExcluded(tree, option))
        .map((option) => option.label)
        .join(', ');
    const { checked, value = '' } = control as HTMLInputElement;
    if (/^(checkbox|radio)$/.test(type)) return checked ? '[x]' : '[ ]';
    return looksLikeToken(value) ? '' : value;
  };
}
