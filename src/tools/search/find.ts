import type { InputSchema } from '../../model/schema.js';
import type { Offer } from '../../offer/offer.js';
import { boxNameOf } from '../../offer/search/name-searches.js';
import type { Target } from '../../offer/target.js';
import { findingOf } from '../descriptor.js';
import type { Finder } from '../tool.js';
import { searchSchema } from './schema.js';

const FEW_CHOICES = 4;

/** Without what would only cost the agent tokens. A call is checked against the full schema. */
function briefSchema({ filters }: Offer, target: Target): InputSchema {
  const schema = searchSchema(target);
  const { query } = schema.properties;
  if (Number(query?.maxLength) >= 100) delete query?.maxLength;
  for (const { name, field } of target.properties) {
    const isTwin =
      filters[0]?.name === 'filter' &&
      filters[0].properties.some((each) => each.name === name && each.field.element === field.element);
    const type = schema.properties[name]?.type;
    if (isTwin && type && field.choices.length > FEW_CHOICES)
      schema.properties[name] = {
        type,
        ...(type === 'array' && { items: { type: 'string' } }),
        description: 'As in filter',
      };
  }
  return schema;
}

export const search: Finder = {
  find: (offer) =>
    offer.searches.map((target, index) => {
      const box = target.name === 'search' ? '' : boxNameOf(offer, target);
      return {
        ...findingOf(target),
        description: target.description || (box && `Search with ${box} and get the results.`) || undefined,
        inputSchema: briefSchema(offer, target),
        element: target.opener,
        controls: [target.opener],
        isSpare: index > 0,
      };
    }),
};
