import { objectSchema, openSchema } from '../../model/schema.js';
import { DEFINITIONS } from '../definitions.js';
import { findingOf } from '../descriptor.js';
import type { Finder, Finding } from '../tool.js';
import { filterSchema } from './schema.js';

const BEHIND_BUTTON = `${DEFINITIONS.filter.description} More filters are behind a button: give one by name, or {} to list them.`;

export const filter: Finder = {
  find({ filters, filterOpener }) {
    const findings = filters.map((target): Finding => ({ ...findingOf(target), inputSchema: filterSchema(target) }));
    if (!filterOpener) return findings;
    const own = filters[0]?.name === 'filter' ? findings.shift() : undefined;
    const { inputSchema = objectSchema({}), evidence = ['A button opens filters'] } = own ?? {};
    return [
      { ...own, evidence, description: BEHIND_BUTTON, inputSchema: openSchema(inputSchema), controls: [filterOpener] },
      ...findings,
    ];
  },
};
