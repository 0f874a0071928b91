import { answerWithText } from '../act/answers.js';
import { awaitPage } from '../act/witness/await-page.js';
import type { Call } from '../act/call.js';
import { settleOwed } from '../act/witness/owed.js';
import type { Answer } from '../model/answer.js';
import type { TextRequest } from '../read/page-text.js';
import { requireOpen } from './presence.js';
import { SCHEMAS } from './schemas.js';
import { validate } from './validate.js';

export async function readPage(call: Call, input: unknown): Promise<Answer> {
  const request = validate<Partial<TextRequest>>(SCHEMAS.read_page, input);
  const { snapshot, isLoading } = await awaitPage(call, ({ text }) => text !== '');
  const { page } = requireOpen(snapshot.offer);
  return answerWithText(call, page, request, {
    ...settleOwed(call, 'read_page', snapshot, isLoading),
    ...(isLoading && { message: 'The page is still loading.' }),
  });
}
