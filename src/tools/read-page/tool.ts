import { objectSchema, WHOLE } from '../../model/schema.js';
import { ON_EVERY_PAGE, WINDOW } from '../reader.js';
import type { Tool } from '../tool.js';

export const readPage: Tool = {
  name: 'read_page',
  category: 'read',
  rank: 70,
  description: "Read this page's text, or its passages that match query.",
  inputSchema: objectSchema({ query: { type: 'string' }, whole: WHOLE, ...WINDOW }),
  find: () => [ON_EVERY_PAGE],
  load: () => import('./run.js'),
};
