// A native box for text, a number or a date.
import { inputType } from '../dom/forms.js';
import { headingBefore } from '../dom/names.js';
import { attribute, matches, numberIn } from '../dom/node.js';
import { isInSight, type View } from '../dom/view.js';
import type { Bounds } from '../scan/field-state.js';
import type { ControlWidget } from '../scan/widget.js';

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

/** A slider's label shows its value, and "Min" needs the heading above it. */
function numberLabel(view: View, input: HTMLInputElement, label: string): string {
  if (input.type === 'range') return label.replace(/(\W+\d.*)$/, '');
  return /^(min|max|from|to)\W*$/i.test(label) ? `${headingBefore(view, input)} ${label}`.trim() : label;
}

export const textBox: ControlWidget = {
  selector: 'input,textarea',
  precedence: 1,
  read([control], labeller) {
    const element = control as HTMLInputElement;
    const { value, type } = element;
    const labels = labeller.names(element);
    // One with a value in its markup is already filled in.
    const base = { element, choices: [], required: element.required && !element.defaultValue };
    if (type !== 'number' && type !== 'range')
      return { ...base, labels, type: 'text', value, bounds: textBounds(element) };
    return {
      ...base,
      labels: labels.map((label) => numberLabel(labeller.view, element, label)),
      type: 'number',
      value: value ? Number(value) : undefined,
      bounds: numberBounds(element),
    };
  },
  set(field, wanted, hands) {
    if (inputType(field.element) === 'range') return hands.slide(field, Number(wanted));
    hands.focus(field.element);
    hands.type(field.element, String(wanted));
    return field.isQuery ? undefined : hands.blur(field.element);
  },
  isUsable(view, element) {
    if (matches(element, '[readonly],[type=file i],[aria-hidden=true][tabindex="-1"]')) return false;
    // A slider may hide its input in the handle that it draws.
    return (inputType(element) === 'range' && isInSight(view, element)) || undefined;
  },
  asQueryBox: (field) =>
    /^(text|search|textarea)$/.test(inputType(field.element)) ? { ...field, isQuery: true } : undefined,
};
