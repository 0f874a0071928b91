// Markup that an owner is given to paste.

/** An attribute's value, with its quotes. */
export const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

export function hintOf(attributes: Record<string, string | undefined>): string {
  const stated = Object.entries(attributes).map(([name, value]) => (value ? ` ${name}=${quoted(value)}` : ''));
  return `<wcc-hint${stated.join('')}></wcc-hint>`;
}
