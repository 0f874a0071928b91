/** Control, zero-width and direction-override characters, and the tag block that can carry invisible text. */
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ue000-\uf8ff\u{e0000}-\u{e007f}]/gu;

export const visibleIn = (text: string): string => text.replace(INVISIBLE, '');

/** One line, with single spaces and nothing invisible. */
export function tidy(text: string): string {
  return visibleIn(text).replace(/\s+/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(length - 1, 0)).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A short, stable digest (FNV-1a). It tells texts apart; it is no secret. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Spells text out as JSON escapes, for characters that a dialog or a terminal would act on or hide. */
export const escaped = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
