import { objectSchema, type InputSchema } from '../../model/schema.js';
import { shorten } from '../../model/text.js';
import { hasPressableRows } from '../../scan/list/behaviour.js';
import type { Tool } from '../tool.js';
import { mainMenu } from './menu.js';

function schemaWith(menu: string[]): InputSchema {
  const description = shorten(`back, or a link's label${menu.length > 0 ? `, such as: ${menu.join(', ')}` : ''}`, 150);
  return objectSchema({ to: { type: 'string', description } }, ['to']);
}

export const navigate: Tool = {
  name: 'navigate',
  category: 'navigate',
  rank: 50,
  description: 'Follow a link and read the page.',
  inputSchema: schemaWith([]),
  find({ page }) {
    const menu = mainMenu(page);
    if (menu)
      return [
        { evidence: ['The page has safe links'], inputSchema: schemaWith(menu), lacksExamples: menu.length === 0 },
      ];
    // With no links, it is still the way back from a result.
    return hasPressableRows(page) ? [{ evidence: ['The results are made to be pressed'], isRecent: true }] : [];
  },
  takesLink: () => true,
  load: () => import('./run.js'),
};
