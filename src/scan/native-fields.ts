import { inputType, isDisabled } from '../dom/forms.js';
import { headingBefore } from '../dom/names.js';
import { attribute } from '../dom/node.js';
import type { View } from '../dom/view.js';
import { mentions } from '../lexicon/match.js';
import { LIMITS } from '../model/limits.js';
import { tidy } from '../model/text.js';
import { choiceField, withoutCount, type Bounds, type Field } from './field.js';
import type { Labeller } from './labels.js';

const FORMATS: Record<string, Bounds> = {
  date: { format: 'date' },
  email: { format: 'email' },
  url: { format: 'uri' },
  month: { pattern: '^\\d{4}-\\d{2}$' },
  week: { pattern: '^\\d{4}-W\\d{2}$' },
  time: { pattern: '^\\d{2}:\\d{2}(:\\d{2})?$' },
  'datetime-local': { pattern: '^\\d{4}-\\d{2}-\\d{2}T\\d{2}:\\d{2}(:\\d{2})?$' },
  color: { pattern: '^#[0-9a-f]{6}$' },
};

export function numberIn(element: Element, name: string): number | undefined {
  const value = parseFloat(attribute(element, name));
  return Number.isFinite(value) ? value : undefined;
}

function numberBounds(input: HTMLInputElement): Bounds {
  const isRange = input.type === 'range';
  const minimum = numberIn(input, 'min') ?? (isRange ? 0 : undefined);
  const step = input.step === 'any' ? undefined : (numberIn(input, 'step') ?? 1);
  // Steps count from the minimum, but `multipleOf` counts from zero.
  const fromZero = step && Number.isInteger(Number(((minimum ?? 0) / step).toFixed(6)));
  return {
    minimum,
    maximum: numberIn(input, 'max') ?? (isRange ? 100 : undefined),
    multipleOf: fromZero ? step : undefined,
  };
}

function patternOf(input: Element): string | undefined {
  const pattern = attribute(input, 'pattern');
  try {
    return pattern ? new RegExp(`^(?:${pattern})$`, 'u').source : undefined;
  } catch {
    return undefined;
  }
}

function textBounds(input: HTMLInputElement): Bounds {
  const length = (value: number): number | undefined => (value > 0 ? value : undefined);
  return {
    minLength: length(input.minLength),
    maxLength: length(input.maxLength),
    pattern: patternOf(input),
    ...FORMATS[input.type],
  };
}

function selectField(view: View, select: HTMLSelectElement, labels: string[]): Field {
  const options = Array.prototype.slice.call(select.options, 0, LIMITS.choices) as HTMLOptionElement[];
  const choices = options
    .filter((option) => !option.matches(':disabled,[hidden],optgroup[hidden] *') && (option.value || !select.required))
    .filter((option) => view.styleOf(option)('display') !== 'none')
    .map((option) => ({
      label: tidy(option.label) || (option.value ? '' : '(none)'),
      element: option,
      chosen: option.selected,
    }));
  const prompt = options[0] && /^(|0|-1|all|any)$/i.test(options[0].value) ? tidy(options[0].label) : '';
  const sorts = choices.slice(0, 8).some(({ label }) => mentions(label, 'order'));
  const names = labels.length > 0 ? labels : sorts ? ['Sort'] : prompt ? [prompt] : [];
  return {
    ...choiceField({ widget: 'select', element: select, labels: names }, choices, select.multiple),
    required: select.required,
  };
}

/** One control, or the radio buttons or checkboxes that share a name. */
export function nativeField(controls: [Element, ...Element[]], labeller: Labeller): Field {
  const element = controls[0] as HTMLInputElement;
  const type = inputType(element);
  const { required } = element;
  if (type === 'radio' || controls.length > 1) {
    const choices = (controls.slice(0, LIMITS.choices) as HTMLInputElement[])
      .filter((input) => !isDisabled(input))
      .map((input) => ({ label: labeller.names(input)[0] ?? '', element: input, chosen: input.checked }));
    return {
      ...choiceField({ widget: 'press', element, labels: labeller.groupNames(controls) }, choices, type !== 'radio'),
      required,
    };
  }
  const labels = labeller.names(element);
  if (element instanceof HTMLSelectElement) return selectField(labeller.view, element, labels);
  const base = { element, labels, choices: [], required };
  if (type === 'checkbox')
    return { ...base, labels: labels.map(withoutCount), widget: 'press', type: 'boolean', value: element.checked };
  if (type === 'number' || type === 'range') {
    // A slider's label shows its value, and "Min" needs the heading above it.
    const named = (label: string): string =>
      type === 'range'
        ? label.replace(/(\W+\d.*)$/, '')
        : /^(min|max|from|to)\W*$/i.test(label)
          ? `${headingBefore(labeller.view, element)} ${label}`.trim()
          : label;
    return {
      ...base,
      labels: labels.map(named),
      widget: 'text',
      type: 'number',
      value: element.value ? Number(element.value) : undefined,
      bounds: numberBounds(element),
    };
  }
  return { ...base, widget: 'text', type: 'text', value: element.value, bounds: textBounds(element) };
}
