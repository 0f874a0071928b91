// What the public file may say of a site that was learnt signed in.

const BEFORE_NAME =
  /^(u|users?|people|profiles?|members?|accounts?|orgs?|organi[sz]ations?|teams?|workspaces?|tenants?)$/i;

/** With a wildcard for each segment that may be somebody's name. A last one, as in `/account/orders`, names a page. */
export function withoutNames(path: string): string {
  const segments = path.replace(/\/$/, '').split('/');
  const isName = (segment: string, index: number): boolean =>
    /@|%40|^~/.test(segment) ||
    (BEFORE_NAME.test(segments[index - 1] ?? '') &&
      (index < segments.length - 1 || !/account/i.test(segments[index - 1] ?? '')));
  return segments.some(isName)
    ? segments.map((segment, index) => (isName(segment, index) ? '*' : segment)).join('/')
    : path;
}

/** The visitor's own settings. Their labels are private, and a first visit may create the record that they edit. */
export const isOwnPage = ({ pathname }: URL): boolean =>
  /\/(my-?)?(account|profile|preferences)(\.\w+|\/)?$/i.test(pathname);
