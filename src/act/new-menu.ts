import type { Page } from '../detect/page.js';
import type { Answer } from '../model/answer.js';
import { digest } from '../model/text.js';
import { sizeOf } from '../read/fit.js';
import { menuOf } from '../read/menu.js';
import type { Call } from './call.js';
import { inSlices } from './witness/look.js';

const MOST_CHARS = 350;
const MOST_REMEMBERED = 300;

/** The learnt tools come after the list that the agent has first seen. */
function newTools({ memory, registeredName }: Call, { learned }: Page): Pick<Answer, 'newTools'> {
  const names = memory.get().hasNamedTools
    ? []
    : (learned?.listings ?? []).flatMap(({ name }) => registeredName(name) ?? []);
  if (names.length === 0) return {};
  memory.update({ hasNamedTools: true });
  return { newTools: names };
}

/** The part of a page's menu that no answer in this tab has given yet, as far as it fits in a quarter of an answer. */
export async function newMenu(call: Call, page: Page, maxChars: number): Promise<Pick<Answer, 'menu' | 'newTools'>> {
  if (!call.registeredName('navigate')) return newTools(call, page);
  const { menu: told = [] } = call.memory.get();
  const menu = (await inSlices(menuOf(page))).filter((label) => !told.includes(digest(label)));
  let room = Math.min(maxChars / 4, MOST_CHARS);
  const fitting = menu.filter((label) => (room -= sizeOf(label) + 1) > 0);
  call.memory.update({ menu: [...fitting.map(digest), ...told].slice(0, MOST_REMEMBERED) });
  return { ...newTools(call, page), ...(fitting.length > 0 && { menu: fitting }) };
}
