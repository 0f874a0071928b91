import { objectSchema } from '../../model/schema.js';
import { hasPressableRows } from '../../scan/list/behaviour.js';
import type { Tool } from '../tool.js';

export const openResult: Tool = {
  name: 'open_result',
  category: 'navigate',
  rank: 40,
  description: 'Open a result and read its page.',
  inputSchema: objectSchema({ position: { type: 'integer', minimum: 1 } }, ['position']),
  find({ page }) {
    const { list } = page;
    const evidence = [list?.hasLinks ? 'The results have links' : 'The results are made to be pressed'];
    return list && (list.hasLinks || hasPressableRows(page))
      ? [{ evidence, grounds: list.grounds, element: list.container, isRecent: !list.hasLinks }]
      : [];
  },
  takesLink: ({ list }, link) => list?.holds(link) ?? false,
  load: () => import('./run.js'),
};
