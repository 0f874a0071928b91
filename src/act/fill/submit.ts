import { elementsOf } from '../../controls/field.js';
import { press } from '../../controls/keyboard.js';
import { click } from '../../controls/pointer.js';
import { hasAttribute, isConnected } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { failed, refused } from '../../model/answer.js';
import type { Property } from '../../offer/target.js';
import { controlsOf } from '../../tree/forms.js';
import { isDisabled } from '../../tree/roles.js';
import type { Stage } from '../stage.js';

const ENABLING_MS = 1500;

/** The browser would refuse an invalid form without a word to us. */
export function refuseIfInvalid(form: Element | undefined, properties: Property[], submitter?: Element): void {
  if (
    !(form instanceof HTMLFormElement) ||
    hasAttribute(form, 'novalidate') ||
    (submitter && hasAttribute(submitter, 'formnovalidate'))
  )
    return;
  const invalid = controlsOf(form).find((control) => control.willValidate && !control.validity.valid);
  if (!invalid) return;
  const field = properties.find((property) => elementsOf(property.field).includes(invalid))?.name;
  throw refused(
    'invalid_input',
    `${field ?? 'A field that only the visitor can fill in'}: ${invalid.validationMessage}`,
    field ? { field } : {},
  );
}

export async function waitUntilEnabled(button: Element): Promise<void> {
  const began = performance.now();
  for (let now = began; isDisabled(button) && isConnected(button); now = await pause(50)) {
    if (now - began > ENABLING_MS) throw failed('effect_not_observed', 'The submit button stayed disabled.');
  }
}

/** Presses the form's own button, as a person would, so that its handlers run and its name is sent. */
export async function submit(stage: Stage, form: Element | undefined, submitter: Element | undefined): Promise<void> {
  if (submitter) await waitUntilEnabled(submitter);
  stage.call.step('Submitted the form');
  stage.act(() => {
    if (submitter) click(submitter);
    else if (form instanceof HTMLFormElement) HTMLFormElement.prototype.requestSubmit.call(form);
  });
  await stage.breathe();
}

export async function pressEnter(stage: Stage, box: Element): Promise<void> {
  stage.call.step('Pressed Enter');
  const { submissions } = stage.gate;
  stage.act(() => {
    const { form } = box as HTMLInputElement;
    const isUnhandled = press(box, 'Enter') && stage.gate.submissions === submissions;
    if (isUnhandled && form) HTMLFormElement.prototype.requestSubmit.call(form);
  });
  await stage.breathe();
}
