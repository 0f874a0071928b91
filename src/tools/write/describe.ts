// What agents are told about a `<wcc-tool>` that writes.
import { objectSchema, type InputSchema, type PropertySchema } from '../../model/schema.js';
import { quotable } from '../../offer/target.js';
import type { WriteTarget } from '../../offer/writes.js';
import { describe, findingOf, type Descriptor } from '../descriptor.js';
import { propertySchemas, requiredNames } from '../target-schema.js';

/** Titles change from page to page, so they are checked at call time and not listed. */
const ITEM: PropertySchema = { type: 'string', description: 'The title of the item, as shown on the page' };

export function writeSchema(write: WriteTarget, mostChoices?: number): InputSchema {
  const properties = propertySchemas(write, mostChoices);
  return write.items
    ? objectSchema({ item: ITEM, ...properties }, ['item', ...requiredNames(write)])
    : objectSchema(properties, write.mode === 'confirm' ? requiredNames(write) : []);
}

export function describeWrite(write: WriteTarget): Descriptor {
  const asks = write.mode === 'confirm';
  const what = (write.description || `Use the form "${quotable(write.label)}"`).replace(/[.\s]*$/, '.').slice(0, 400);
  const how = asks
    ? 'The browser asks the visitor before it is submitted.'
    : 'Fills in the form; the visitor submits it.';
  const tool = {
    name: 'write',
    category: 'write',
    description: `${what} ${how}`,
    inputSchema: writeSchema(write),
  } as const;
  const finding = {
    ...findingOf(write),
    description: undefined,
    element: write.form.element,
    controls: [write.button?.element],
  };
  const descriptor = describe(tool, finding, write.sideEffect);
  return asks ? { ...descriptor, annotations: { ...descriptor.annotations, consequentialHint: true } } : descriptor;
}
