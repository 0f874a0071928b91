import { mayScroll } from '../../detect/list/behaviour.js';
import type { Finder } from '../tool.js';

export const goToPage: Finder = {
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
      ? [{ evidence: ['The list may show more as it is scrolled'], element: list.container }]
      : [];
  },
};
