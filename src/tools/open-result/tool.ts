import { objectSchema } from '../../model/schema.js';
import type { Tool } from '../tool.js';

export const openResult: Tool = {
  name: 'open_result',
  category: 'navigate',
  rank: 40,
  description: 'Open a result and read its page.',
  inputSchema: objectSchema({ position: { type: 'integer', minimum: 1 } }, ['position']),
  find: ({ page: { list } }) =>
    list?.hasLinks ? [{ evidence: ['The results have links'], grounds: list.grounds, element: list.container }] : [],
  takesLink: ({ list }, link) => list?.holds(link) ?? false,
  load: () => import('./run.js'),
};
