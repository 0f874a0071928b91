import { quotable } from '../../classify/target.js';
import { openSchema } from '../../model/schema.js';
import { findingOf } from '../descriptor.js';
import type { Tool } from '../tool.js';
import { QUERY_SCHEMA, searchSchema } from './schema.js';

export const search: Tool = {
  name: 'search',
  category: 'search',
  rank: 10,
  description: 'Search this site and get the results.',
  inputSchema: openSchema(QUERY_SCHEMA),
  hasVariants: true,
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
  load: () => import('./run.js'),
};
