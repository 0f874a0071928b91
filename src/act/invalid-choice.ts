import { EarlyAnswer, refused } from '../model/answer.js';
import { closestFirst } from '../model/similar.js';

const MOST_ALLOWED = 20;

export function invalidChoice(
  field: string,
  given: string,
  choices: string[],
  message: string,
  code: 'invalid_input' | 'not_found' = 'invalid_input',
): EarlyAnswer {
  const isFew = choices.length <= MOST_ALLOWED && code === 'invalid_input';
  return refused(code, message, {
    field,
    allowed: isFew ? choices : closestFirst(given, choices).slice(0, MOST_ALLOWED / 2),
  });
}
