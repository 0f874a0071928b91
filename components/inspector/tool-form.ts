import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { InputSchema, PropertySchema } from '../../src/model/schema.js';

const isNumeric = ({ type }: PropertySchema): boolean => type === 'number' || type === 'integer';
const isPlain = (schema: PropertySchema): boolean => isNumeric(schema) || schema.type === 'string';

function control(name: string, schema: PropertySchema): TemplateResult {
  const options = (labels: string[]): TemplateResult[] =>
    labels.map((label) => html`<option .value=${label}>${label}</option>`);
  const choices = schema.type === 'boolean' ? ['true', 'false'] : schema.enum;
  if (choices)
    return html`<select name=${name}>
      <option value="">(not given)</option>
      ${options(choices)}
    </select>`;
  if (schema.items?.enum)
    return html`<select name=${name} multiple>
      ${options(schema.items.enum)}
    </select>`;
  const type = isNumeric(schema) ? 'number' : schema.format === 'date' ? 'date' : 'text';
  return html`<input
    name=${name}
    type=${type}
    step="any"
    autocomplete="off"
    placeholder=${ifDefined(isPlain(schema) ? undefined : 'JSON')}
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
    return isNumeric(schema) ? Number(text) : text;
  }
}

/** What was entered. An empty control is left out, as an agent would leave it out. */
function inputFrom(form: HTMLFormElement, { properties }: InputSchema): Record<string, unknown> {
  const data = new FormData(form);
  const given = Object.entries(properties).flatMap(([name, schema]): [string, unknown][] => {
    const entries = (data.getAll(name) as string[]).filter(Boolean);
    return entries.length > 0 ? [[name, valueOf(schema, entries)]] : [];
  });
  return Object.fromEntries(given);
}

export function toolForm(
  name: string,
  schema: InputSchema,
  isBusy: boolean,
  call: (input: unknown) => void,
): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!isBusy) call(inputFrom(event.target as HTMLFormElement, schema));
  };
  return html`
    <form novalidate aria-label="Call ${name}" @submit=${submit}>
      ${Object.entries(schema.properties).map(
        ([key, property]) => html`
          <label>
            <span><code>${key}</code>${schema.required?.includes(key) ? html` <small>required</small>` : nothing}</span>
            ${control(key, property)}
            ${property.description ? html`<small class="hint">${property.description}</small>` : nothing}
          </label>
        `,
      )}
      <button class="primary" aria-disabled=${isBusy}>${isBusy ? 'Calling…' : `Call ${name}`}</button>
    </form>
  `;
}
