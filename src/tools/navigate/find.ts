import { hasPressableRows } from '../../detect/list/behaviour.js';
import { objectSchema, type InputSchema } from '../../model/schema.js';
import { shorten } from '../../model/text.js';
import { DEFINITIONS } from '../definitions.js';
import type { Finder } from '../tool.js';
import { mainMenu } from './menu.js';

function schemaWith(menu: string[]): InputSchema {
  const { inputSchema } = DEFINITIONS.navigate;
  const description = shorten(`${inputSchema.properties.to?.description}, such as: ${menu.join(', ')}`, 150);
  return menu.length > 0 ? objectSchema({ to: { type: 'string', description } }, ['to']) : inputSchema;
}

export const navigate: Finder = {
  find({ page }) {
    const menu = mainMenu(page);
    if (menu)
      return [
        { evidence: ['The page has safe links'], inputSchema: schemaWith(menu), lacksExamples: menu.length === 0 },
      ];
    // With no links, it is still the way back from a result.
    return hasPressableRows(page) ? [{ evidence: ['The results are made to be pressed'] }] : [];
  },
  takesLink: () => true,
};
