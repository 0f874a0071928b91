/** Pages overwrite `window.URL` by accident, with a `var URL`. Its old alias survives that. */
export function parseAddress(text: string | URL, base?: string | URL): URL | undefined {
  const Address = (globalThis as { webkitURL?: typeof URL }).webkitURL ?? URL;
  try {
    return new Address(text, base);
  } catch {
    return undefined;
  }
}

export const currentAddress = (): URL => parseAddress(location.href) as URL;

export const baseAddress = (): string => Reflect.get(Node.prototype, 'baseURI', document);

export const isWeb = (url: URL): boolean => /^https?:$/.test(url.protocol);

export const withoutFragment = (url: URL): string => url.href.replace(/#.*/, '');

export function isSameSite(url: URL | undefined, page: URL): boolean {
  const site = (address: URL | undefined): string | undefined => address?.host.replace(/^www\./, '');
  return site(url) === site(page);
}

export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Which view an address names, whatever its query. */
export const routeOf = ({ pathname, hash }: URL): string => pathname + hash.replace(/\?.*/, '');
