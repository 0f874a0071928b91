import { objectSchema } from '../../model/schema.js';
import { mayScroll } from '../../scan/list/behaviour.js';
import type { Tool } from '../tool.js';

export const goToPage: Tool = {
  name: 'go_to_page',
  category: 'paginate',
  rank: 30,
  description: 'Get another page of the results.',
  inputSchema: objectSchema({ page: { type: 'string', description: 'next, previous, first, last or a number' } }, [
    'page',
  ]),
  find({ page: { pager, list } }) {
    if (pager)
      return [
        {
          evidence: ['The page has a pager'],
          grounds: pager.grounds,
          element: pager.elements[0],
          controls: pager.elements,
        },
      ];
    return list && mayScroll(list)
      ? [{ evidence: ['The list may show more as it is scrolled'], element: list.container, isRecent: true }]
      : [];
  },
  load: () => import('./run.js'),
};
