import type { Page } from '../detect/page.js';
import type { Answer } from '../model/answer.js';
import { digest } from '../model/text.js';
import { sizeOf } from '../read/fit.js';
import { menuOf } from '../read/menu.js';
import type { Call } from './call.js';
import { inSlices } from './witness/look.js';

const MOST_CHARS = 350;
const MOST_REMEMBERED = 300;

/** The learnt tools come after the list that an agent first sees, so one answer in a tab names them. */
export function newTools({
  memory,
  registeredName,
  selection,
}: Pick<Call, 'memory' | 'registeredName' | 'selection'>): Pick<Answer, 'newTools'> {
  const learnt = memory.get().hasNamedTools ? [] : (selection()?.kept ?? []).filter(({ source }) => source);
  if (learnt.length === 0) return {};
  memory.update({ hasNamedTools: true });
  return { newTools: learnt.map(({ name }) => registeredName(name) ?? name) };
}

/** The part of a page's menu that no answer in this tab has given yet, as far as it fits in a quarter of an answer. */
export async function newMenu(call: Call, page: Page, maxChars: number): Promise<Pick<Answer, 'menu' | 'newTools'>> {
  if (!call.registeredName('navigate')) return newTools(call);
  const { menu: told = [] } = call.memory.get();
  const menu = (await inSlices(menuOf(page))).filter((label) => !told.includes(digest(label)));
  let room = Math.min(maxChars / 4, MOST_CHARS);
  const fitting = menu.filter((label) => (room -= sizeOf(label) + 1) > 0);
  call.memory.update({ menu: [...fitting.map(digest), ...told].slice(0, MOST_REMEMBERED) });
  return { ...newTools(call), ...(fitting.length > 0 && { menu: fitting }) };
}
