// Markup that an owner is given to paste.

type Attributes = Record<string, string | undefined>;

/** An attribute's value, with its quotes. */
export const quoted = (text: string): string => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

export function elementOf(tag: string, attributes: Attributes, inside = ''): string {
  const stated = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}=${quoted(value)}`,
  );
  return `<${tag}${stated.join('')}>${inside}</${tag}>`;
}

export const hintOf = (attributes: Attributes): string =>
  elementOf('wcc-hint', Object.fromEntries(Object.entries(attributes).filter(([, value]) => value)));
