import { hasPressableRows } from '../../detect/list/behaviour.js';
import type { Finder } from '../tool.js';

export const openResult: Finder = {
  find({ page }) {
    const { list } = page;
    const evidence = [list?.hasLinks ? 'The results have links' : 'The results are made to be pressed'];
    return list && (list.hasLinks || hasPressableRows(page))
      ? [{ evidence, grounds: list.grounds, element: list.container }]
      : [];
  },
  takesLink: ({ list }, link) => list?.holds(link) ?? false,
};
