const canonical = (path: string): string =>
  path
    .replace(/(%[\da-f]{2})+/gi, (escapes) => {
      try {
        return decodeURIComponent(escapes);
      } catch {
        return escapes;
      }
    })
    .toLowerCase()
    .replace(/^\/*|\/+/g, '/')
    .replace(/\/?$/, '/');

/** `*` is a wildcard, and `/account/*` covers `/account` too. Letter case, escapes and a last slash do not count. */
export function matchesPath(pattern: string, path: string): boolean {
  const [first = '', ...rest] = canonical(pattern).replace(/\*\/$/, '*').split('*');
  const text = canonical(path);
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = position < 0 ? -1 : text.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && text.slice(position).endsWith(last);
}

export const isExcludedPath = (excludePaths: string[], pathname: string): boolean =>
  excludePaths.some((pattern) => matchesPath(pattern, pathname));
