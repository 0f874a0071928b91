import { answerWithResults } from '../act/answers.js';
import { awaitPage } from '../act/await-page.js';
import type { Call } from '../act/call.js';
import { arrival } from '../act/outcome.js';
import { isConclusive } from '../act/snapshot.js';
import type { Answer } from '../model/answer.js';
import type { Window } from '../read/results.js';
import { requireOpen } from './presence.js';
import { SCHEMAS } from './schemas.js';
import { validate } from './validate.js';

export async function readResults(call: Call, input: unknown): Promise<Answer> {
  const window = validate<Partial<Window>>(SCHEMAS.read_results, input);
  const { snapshot, isLoading } = await awaitPage(call, isConclusive);
  const { page } = requireOpen(snapshot.offer);
  return answerWithResults(call, snapshot.listing, { ...window, extras: arrival(call, page), isLoading });
}
