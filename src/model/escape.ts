/** Spells text out as JSON escapes, for characters that a dialog or a terminal would act on or hide. */
export const escaped = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
