// A box for text, a number or a native date.
import { attribute, matches, numberIn } from '../dom/node.js';
import { inputType } from '../tree/forms.js';
import { wordsIn } from '../tree/names.js';
import type { PageTree } from '../tree/page-tree.js';
import { EDITABLE, isRequired } from '../tree/roles.js';
import { headingAbove, labelsFor } from '../tree/titles.js';
import type { Controls, Driver } from './driver.js';
import type { Bounds, Field } from './field.js';
import { blur, focus, type, write } from './keyboard.js';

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

export function numberBounds(input: HTMLInputElement): Bounds {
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

function statedPattern(input: Element): string | undefined {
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
    pattern: statedPattern(input),
    ...FORMATS[input.type],
  };
}

function read(tree: PageTree, [element]: Controls): Field {
  const base = { kind: 'box' as const, element, labels: labelsFor(tree, element), choices: [] };
  if (!matches(element, 'input,textarea'))
    return { ...base, type: 'text', required: isRequired(element), value: wordsIn(tree, element) };
  const input = element as HTMLInputElement;
  // One with a value in its markup is already filled in.
  const required = input.required && !input.defaultValue;
  if (input.type !== 'number')
    return { ...base, required, type: 'text', value: input.value, bounds: textBounds(input) };
  // "Min" needs the heading above it.
  const labels = base.labels.map((label) =>
    /^(min|max|from|to)\W*$/i.test(label) ? `${headingAbove(tree, input, 3)} ${label}`.trim() : label,
  );
  const value = input.value ? Number(input.value) : undefined;
  return { ...base, labels, required, type: 'number', value, bounds: numberBounds(input) };
}

export const textDriver: Driver = {
  matches: (control) => matches(control, `input,textarea,${EDITABLE}`),
  read: (tree, controls) => [read(tree, controls)],
  set({ element, isQuery }, wanted, { act }) {
    act(() => focus(element));
    if (!matches(element, 'input,textarea')) return act(() => write(element, String(wanted)));
    act(() => type(element, String(wanted)));
    // Some pages apply a box's text when it loses the focus.
    if (!isQuery) act(() => blur(element));
  },
};

/** A text box that ARIA says takes a number. It may show that number with a unit, or in the page's own format. */
export function asNumber(field: Field): Field | undefined {
  const { element } = field;
  if (field.type !== 'text' || !matches(element, 'input[role=spinbutton i]')) return undefined;
  const [value, minimum, maximum] = ['now', 'min', 'max'].map((name) => numberIn(element, `aria-value${name}`));
  const typed = parseFloat((element as HTMLInputElement).value);
  // Some state the largest safe number where they have no limit.
  const limit = (bound?: number): number | undefined => (Math.abs(bound ?? 0) < 1e15 ? bound : undefined);
  const bounds = { minimum: limit(minimum), maximum: limit(maximum) };
  return { ...field, type: 'number', value: value ?? (Number.isNaN(typed) ? undefined : typed), bounds };
}

/** The field as the box that takes a search's query, if it can be that. None of its suggestions is then chosen. */
export function asQueryBox(field: Field): Field | undefined {
  const { kind, element } = field;
  if (kind === 'combobox' && matches(element, 'input:not([readonly])'))
    return {
      ...field,
      kind: 'box',
      isQuery: true,
      type: 'text',
      choices: [],
      value: (element as HTMLInputElement).value,
    };
  const takesText = !matches(element, 'input') || /^(text|search)$/.test(inputType(element));
  return kind === 'box' && field.type === 'text' && takesText ? { ...field, isQuery: true } : undefined;
}
