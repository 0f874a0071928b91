import type { Verdict } from '../classify/verdict.js';
import { EarlyAnswer, refused } from '../model/answer.js';
import { REFUSALS } from '../model/refusals.js';

export const withheld = ({ code, message }: Verdict): EarlyAnswer => refused('withheld', message ?? REFUSALS[code]);
