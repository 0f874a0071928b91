import { objectSchema } from '../../model/schema.js';
import { ON_EVERY_PAGE, WINDOW } from '../reader.js';
import type { Tool } from '../tool.js';

export const describePage: Tool = {
  name: 'describe_page',
  category: 'read',
  rank: 80,
  description: "List this page's controls and their choices, its links, or what is withheld.",
  inputSchema: objectSchema({
    section: { type: 'string', enum: ['overview', 'links', 'refused'] },
    query: { type: 'string' },
    ...WINDOW,
  }),
  find: () => [ON_EVERY_PAGE],
  load: () => import('./run.js'),
};
