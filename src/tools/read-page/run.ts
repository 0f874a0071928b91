import { answerWithText } from '../../act/answer-with-text.js';
import type { Call } from '../../act/call.js';
import { awaitPage } from '../../act/witness/await-page.js';
import { settlePending } from '../../act/witness/pending.js';
import type { Answer } from '../../model/answer.js';
import type { TextRequest } from '../../read/text/answer.js';
import { requireOpen } from '../presence.js';
import type { Runner } from '../tool.js';

async function run(call: Call, request: Partial<TextRequest>): Promise<Answer> {
  const { snapshot, isLoading } = await awaitPage(call, ({ text }) => text !== '');
  const { page } = requireOpen(snapshot.offer);
  return answerWithText(call, page, request, {
    ...settlePending(call, 'read_page', snapshot, isLoading),
    ...(isLoading && { message: 'The page is still loading.' }),
  });
}

export const runner: Runner<Partial<TextRequest>> = { run };
