// Whether the controls that a hint names can be parts of a filter.
import { judgeAddress } from '../classify/address-rules.js';
import { judgeField, withSafeLinks } from '../classify/field-rules.js';
import { chooseButton, judgeSensitivity, effectOfSubmitting } from '../classify/form-rules.js';
import type { Property } from '../classify/target.js';
import type { Verdict } from '../classify/verdict.js';
import { hasAttribute } from '../dom/node.js';
import { isSetByLinks, type Field } from '../scan/field.js';
import { requestOf, type FormFacts } from '../scan/forms.js';
import type { Page } from '../scan/page.js';

export type Part = Omit<Property, 'name'>;
export type IsNamed = (field: Field) => boolean;

/** A hint speaks for a control. Its form must still be one that only reads. */
function partIn(page: Page, form: FormFacts, field: Field): Part | Verdict {
  if (hasAttribute(form.element, 'toolname')) return { code: 'declared_tool', sideEffect: 'none' };
  const button = chooseButton(page, form, 'filter');
  if (button === 'ambiguous') return { code: 'ambiguous', sideEffect: 'persistent' };
  const { method, url } = requestOf(page.view, form, button?.element);
  const sensitivity = judgeSensitivity(page, form);
  if (sensitivity) return sensitivity;
  if (method !== 'get' || (button && page.link(button.element).writes))
    return { code: 'not_get', sideEffect: 'persistent' };
  if (url?.origin !== page.view.url.origin) return { code: 'other_site', sideEffect: 'local' };
  const signsOut = judgeAddress(url, { here: page.view.url, isSignedIn: () => false });
  if (signsOut?.code === 'signs_out') return signsOut;
  const sideEffect = effectOfSubmitting(page, form, button);
  const isWaived = !sideEffect || (button && page.hints?.waiverFor(button.element)?.('changes_state', sideEffect));
  return isWaived ? { field, form, submitter: button?.element } : { code: 'changes_state', sideEffect };
}

/** The named controls, each as a part of the filter or as the reason why it cannot be one. */
export function partsAmong(page: Page, isNamed: IsNamed): (Part | Verdict)[] {
  const loose = [...page.looseFields, ...page.placedFields].filter(isNamed);
  return [
    ...page.forms.flatMap((form) =>
      form.fields.filter(isNamed).map((field) => judgeField(page, field) ?? partIn(page, form, field)),
    ),
    ...loose.map((field) =>
      isSetByLinks(field) ? { field: withSafeLinks(page, field) } : (judgeField(page, field) ?? { field }),
    ),
  ];
}
