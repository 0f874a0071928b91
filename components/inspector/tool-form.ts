import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { InputSchema, PropertySchema } from '../../src/model/schema.js';

const isNumeric = ({ type }: PropertySchema): boolean => type === 'number' || type === 'integer';

function control(place: string, name: string, schema: PropertySchema, entered: string[]): TemplateResult {
  const options = (labels: string[]): TemplateResult[] =>
    labels.map((label) => html`<option .value=${label} .selected=${entered.includes(label)}>${label}</option>`);
  const choices = schema.type === 'boolean' ? ['true', 'false'] : schema.enum;
  if (choices)
    return html`<select name=${name} data-place=${place}>
      <option value="">(not given)</option>
      ${options(choices)}
    </select>`;
  if (schema.items?.enum)
    return html`<select name=${name} data-place=${place} multiple>
      ${options(schema.items.enum)}
    </select>`;
  // A box for numbers or dates would drop what it cannot read, and the call would go ahead without it.
  return html`<input
    name=${name}
    data-place=${place}
    .value=${entered[0] ?? ''}
    autocomplete="off"
    placeholder=${schema.format === 'date' ? 'YYYY-MM-DD' : isNumeric(schema) ? 'A number' : schema.type === 'string' ? '' : 'JSON'}
  />`;
}

function valueOf(schema: PropertySchema, entries: string[]): unknown {
  const [text = ''] = entries;
  if (schema.items?.enum) return entries;
  if (schema.type === 'string') return text;
  try {
    return JSON.parse(text);
  } catch {
    // The tool's own validation says what is wrong with it.
    return isNumeric(schema) && /^\s*[-+]?(\d+\.?|\.\d)\d*\s*$/.test(text) ? Number(text) : text;
  }
}

type Entered = Record<string, string[]>;

/** An empty control is left out, as an agent would leave it out. */
function enteredIn(form: HTMLFormElement, { properties }: InputSchema): Entered {
  const data = new FormData(form);
  const all = Object.keys(properties).map((name): [string, string[]] => [
    name,
    (data.getAll(name) as string[]).filter(Boolean),
  ]);
  return Object.fromEntries(all.filter(([, entries]) => entries.length > 0));
}

export interface ToolForm {
  name: string;
  schema: InputSchema;
  entered: Entered;
  /** The tool that is running, during which no other is called. */
  running: string | undefined;
  onEnter(entered: Entered): void;
  call(input: Record<string, unknown>): void;
}

export function toolForm({ name, schema, entered, running, onEnter, call }: ToolForm): TemplateResult {
  const read = ({ currentTarget }: Event): Entered => enteredIn(currentTarget as HTMLFormElement, schema);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const given = Object.entries(read(event)).map(([key, entries]): [string, unknown] => [
      key,
      valueOf(schema.properties[key] as PropertySchema, entries),
    ]);
    call(Object.fromEntries(given));
  };
  return html`
    <form novalidate aria-label="Call ${name}" @submit=${submit} @input=${(event: Event) => onEnter(read(event))}>
      ${repeat(
        Object.entries(schema.properties),
        ([key]) => key,
        ([key, property]) => html`
          <label>
            <span><code>${key}</code>${schema.required?.includes(key) ? html` <small>required</small>` : nothing}</span>
            ${control(`${name} ${key}`, key, property, Object.hasOwn(entered, key) ? (entered[key] ?? []) : [])}
            ${property.description ? html`<small class="hint">${property.description}</small>` : nothing}
          </label>
        `,
      )}
      <button class="primary" data-place=${name} aria-disabled=${running !== undefined}>
        ${running === name ? 'Calling…' : `Call ${name}`}
      </button>
    </form>
  `;
}
