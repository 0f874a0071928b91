import type { Page } from '../detect/page.js';
import type { Answer } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import { textAnswer, type TextRequest } from '../read/text/answer.js';
import { placeFor } from './answers.js';
import type { Call } from './call.js';
import { inSlices } from './witness/look.js';

export function answerWithText(
  call: Call,
  page: Page,
  request: Partial<TextRequest> = {},
  extras?: Partial<Answer>,
): Promise<Answer> {
  const { maxChars = LIMITS.answerChars } = request;
  return inSlices(textAnswer(page, placeFor(call, page), call.edits, { ...request, maxChars }, extras));
}
