import { looksLikeToken } from '../classify/address-rules.js';
import type { Edits } from '../dom/edits.js';
import { formOf, inputType, secretIn } from '../dom/forms.js';
import { FIELDS } from '../dom/names.js';
import { attribute, matches, queryAll } from '../dom/node.js';
import { memoize } from '../model/collections.js';
import type { Page } from '../scan/page.js';

/** A detail page may keep its values in fields. Secrets, the forms around them and the visitor's own typing stay out. */
export function valueReader({ labeller }: Page, edits: Edits): (control: Element) => string {
  const isSecret = (control: Element): boolean => secretIn(control, labeller.names(control).join(' ')) !== undefined;
  const holdsSecret = memoize(
    (form: Element | undefined) => form !== undefined && queryAll(form, FIELDS).slice(0, 200).some(isSecret),
  );
  return (control) => {
    const type = inputType(control);
    if (/^(submit|button)$/.test(type) && matches(control, ':disabled')) return attribute(control, 'value');
    if (
      /^(submit|button|reset|image|file)$/.test(type) ||
      edits.has(control) ||
      isSecret(control) ||
      holdsSecret(formOf(control))
    )
      return '';
    if (control instanceof HTMLSelectElement)
      return [...control.selectedOptions].map((option) => option.label).join(', ');
    const { checked, value = '' } = control as HTMLInputElement;
    if (/^(checkbox|radio)$/.test(type)) return checked ? '[x]' : '[ ]';
    return looksLikeToken(value) ? '' : value;
  };
}
