import { objectSchema } from '../../model/schema.js';
import { ON_EVERY_PAGE, WINDOW } from '../reader.js';
import type { Tool } from '../tool.js';

export const readResults: Tool = {
  name: 'read_results',
  category: 'read',
  rank: 60,
  description: 'Read the results on this page.',
  inputSchema: objectSchema(WINDOW),
  find: ({ page: { list } }) => [{ ...ON_EVERY_PAGE, grounds: list?.grounds, element: list?.container }],
  load: () => import('./run.js'),
};
