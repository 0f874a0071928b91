import { toJson } from '../model/json.js';
import { MEMORY_KEY } from '../model/keys.js';
import type { Memory, Remembered } from '../model/memory.js';

/** Kept in `sessionStorage`, which is written only by a call. Where storage is blocked, it lasts for the document. */
export function openMemory(): Memory {
  let remembered: Remembered = { runs: [], hiddenValues: [], lists: [], dismissals: [] };
  let stored: string | null = null;
  const get = (): Remembered => {
    try {
      // Another page of this tab may have written since, if this one comes back from the back/forward cache.
      const text = sessionStorage.getItem(MEMORY_KEY);
      const parsed = text && text !== stored ? (JSON.parse(text) as Remembered) : undefined;
      stored = text;
      if (parsed && [parsed.runs, parsed.hiddenValues, parsed.lists, parsed.dismissals].every(Array.isArray))
        remembered = parsed;
    } catch {
      // Blocked or garbled storage leaves what this document knows.
    }
    return remembered;
  };
  return {
    get,
    update(change) {
      remembered = { ...get(), ...change };
      try {
        const text = toJson(remembered);
        sessionStorage.setItem(MEMORY_KEY, text);
        stored = text;
      } catch {
        // As above.
      }
    },
  };
}
