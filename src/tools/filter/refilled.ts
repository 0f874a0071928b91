// After Back, a browser fills a form with what was typed into it, though the results are those from before.

import type { Call } from '../../act/call.js';
import { navigationApi } from '../../act/gate/loads.js';
import { arrivalOf } from '../../act/witness/submission.js';
import { isUnsent } from '../../act/witness/values.js';
import { elementsOf, type Field } from '../../controls/field.js';
import type { Page } from '../../detect/page.js';
import { attribute, hasAttribute, matches } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';
import { controlsOf } from '../../tree/forms.js';

function valueInMarkup({ type, element, choices }: Field): Value {
  const stated = choices.filter((choice) => matches(choice.element, '[selected],[checked]')).map(({ label }) => label);
  if (type === 'boolean') return hasAttribute(element, 'checked');
  if (type === 'many') return stated;
  if (type === 'one') return stated[0] ?? (matches(element, 'select') ? choices[0]?.label : undefined) ?? '';
  const text = attribute(element, 'value');
  return type === 'number' && text ? Number(text) : text;
}

/** Whether the address tells which of the form's values are applied, as it does unless a script keeps them its own way. */
function speaksForForm({ tree }: Page, form: Element): boolean {
  const names = new Set(controlsOf(form).map(({ name }) => name));
  const keys = [...tree.url.searchParams.keys()];
  return attribute(form, 'action') !== '' || keys.every((key) => names.has(key) || MARKUP.pageKey.test(key));
}

/** The applied values of controls that have been refilled, and that would be sent along with those asked for. */
export function valuesBeforeRefill(call: Call, page: Page, properties: Property[], asked: Values): Values {
  const isRestored =
    call.tab.isRestored || !arrivalOf().isNew || navigationApi()?.activation?.navigationType === 'traverse';
  if (!isRestored) return {};
  const forms = new Set(properties.filter(({ name }) => Object.hasOwn(asked, name)).map(({ form }) => form?.element));
  const isRefilled = (property: Property): boolean => {
    const { field, form } = property;
    const isTyped = elementsOf(field).some((element) => call.edits.has(element));
    const isSent = form?.isForm && forms.has(form.element) && attribute(field.element, 'name') !== '';
    return Boolean(isSent && !isTyped && isUnsent(call, page, property) && speaksForForm(page, form.element));
  };
  return Object.fromEntries(properties.filter(isRefilled).map(({ name, field }) => [name, valueInMarkup(field)]));
}
