import type { Window } from '../../read/results.js';
import { answerWithCurrent } from '../current-results.js';
import type { Runner } from '../tool.js';

export const runner: Runner<Partial<Window>> = { run: (call, window) => answerWithCurrent(call, window) };
