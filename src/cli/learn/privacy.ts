// What the public file may say of a site that was learnt signed in.

const BEFORE_NAME =
  /^(u|users?|people|profiles?|members?|accounts?|orgs?|organi[sz]ations?|teams?|workspaces?|tenants?)$/i;

const PAGE_NAME = /^(my-?)?(account|profile|preferences|settings|edit|user|me|index)\b/i;

/** The account's own name, where the address of its profile ends in it. */
export const namesIn = (profiles: string[]): string[] =>
  profiles
    .flatMap((address) => new URL(address).pathname.split('/').findLast(Boolean)?.toLowerCase() ?? [])
    .filter((name) => !PAGE_NAME.test(name));

/** With a wildcard for each segment that may be somebody's name. A last one, as in `/account/orders`, names a page. */
export function withoutNames(path: string, ownNames: string[]): string {
  const segments = path.replace(/\/$/, '').split('/');
  const isName = (segment: string, index: number): boolean =>
    /@|%40|^~/.test(segment) ||
    ownNames.includes(segment.toLowerCase()) ||
    (BEFORE_NAME.test(segments[index - 1] ?? '') &&
      (index < segments.length - 1 || !/account/i.test(segments[index - 1] ?? '')));
  return segments.some(isName)
    ? segments.map((segment, index) => (isName(segment, index) ? '*' : segment)).join('/')
    : path;
}

/** The visitor's own settings. Their labels are private, and a first visit may create the record that they edit. */
export const isOwnPage = ({ pathname }: URL): boolean =>
  /\/(my-?)?(account|profile|preferences)(\.\w+|\/)?$/i.test(pathname);
