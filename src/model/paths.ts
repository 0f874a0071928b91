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
  // A line break at each end ties the first and last parts to the ends of the path.
  const text = `\n${canonical(path)}\n`;
  const parts = `\n${canonical(pattern).replace(/\*\/$/, '*')}\n`.split('*');
  let position = 0;
  return parts.every((part) => {
    const found = text.indexOf(part, position);
    position = found + part.length;
    return found >= 0;
  });
}

/** A hint that names no paths counts on all. */
export const countsOn = (paths: string[], path: string | undefined): boolean =>
  paths.length === 0 || paths.some((pattern) => path !== undefined && matchesPath(pattern, path));

type Address = Pick<URL, 'pathname' | 'search'>;

/** A pattern may have a query. The address must then have each of its parameters, and may have more. A bare `?` means none. */
export function matchesAddress(pattern: string, { pathname, search }: Address): boolean {
  const [path = '', query] = pattern.split('?');
  const pairs = search.slice(1).split('&');
  return (
    matchesPath(path, pathname) &&
    (query === undefined || query.split('&').every((wanted) => pairs.some((pair) => matchesPath(wanted, pair))))
  );
}

export const isExcludedPath = (excludePaths: string[], address: Address): boolean =>
  excludePaths.some((pattern) => matchesAddress(pattern, address));
