import type { Page } from '../detect/page.js';
import type { Answer } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import { textAnswer, type TextRequest } from '../read/text/answer.js';
import { placeFor } from './answers.js';
import type { Call } from './call.js';
import { newMenu } from './new-menu.js';
import { inSlices } from './witness/look.js';

export async function answerWithText(
  call: Call,
  page: Page,
  request: Partial<TextRequest> = {},
  extras?: Partial<Answer>,
): Promise<Answer> {
  const { maxChars = LIMITS.answerChars } = request;
  const menu = request.offset || request.only ? {} : await newMenu(call, page, maxChars);
  const marksControls = call.registeredName('navigate') !== undefined;
  const asked = { ...request, maxChars, marksControls };
  const answer = await inSlices(textAnswer(page, placeFor(call, page), call.edits, asked, { ...extras, ...menu }));
  const unmarked = answer.menu?.filter((label) => !answer.text?.includes(`[${label}]`));
  return { ...answer, menu: unmarked?.[0] ? unmarked : undefined };
}
