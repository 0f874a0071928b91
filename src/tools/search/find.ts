import { quotable } from '../../offer/target.js';
import { findingOf } from '../descriptor.js';
import type { Finder } from '../tool.js';
import { searchSchema } from './schema.js';

export const search: Finder = {
  find: ({ searches }) =>
    searches.map((target, index) => {
      const label = target.name === 'search' ? '' : quotable(target.label);
      const labelled = label && `Search with the box labelled "${label}" and get the results.`;
      return {
        ...findingOf(target),
        description: target.description || labelled || undefined,
        inputSchema: searchSchema(target),
        element: target.opener,
        controls: [target.opener],
        isSpare: index > 0,
      };
    }),
};
