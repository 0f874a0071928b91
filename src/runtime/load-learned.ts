// Loads only where `learned` is set.
import { LEARNED } from '../manifest/learned.js';
import type { Learned } from '../model/learned.js';
import { parseStored } from '../model/stored.js';
import { messageOf } from '../model/text.js';
import type { Withheld } from '../safety/verdict.js';

/** An agent's first call waits for the file. */
const TIMEOUT_MS = 3000;
const MOST_CHARS = 1_000_000;

export async function loadLearned(address: string): Promise<{ learned?: Learned; fault?: Withheld }> {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const text = await response.text();
    if (text.length > MOST_CHARS) throw new Error('it is larger than 1 MB');
    return { learned: parseStored(LEARNED, text) };
  } catch (error) {
    const message = `It cannot be used: ${messageOf(error)}. The page is scanned without it.`;
    return { fault: { code: 'invalid_learned', sideEffect: 'none', label: address, message } };
  }
}
