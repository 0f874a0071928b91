// Hints as they are given → those that count on a page, and what is wrong with the others.
import { isValidSelector } from '../../dom/node.js';
import { firstOfEach } from '../../model/collections.js';
import type { Hint, HintKind } from '../../model/hint.js';
import { toJson } from '../../model/json.js';
import { countsOn, matchesAddress } from '../../model/paths.js';
import { split } from '../../model/settings.js';
import { tidy } from '../../model/text.js';

export const HINT_KINDS: TidyHint['as'][] = [
  'results',
  'result',
  'open',
  'next',
  'previous',
  'submit',
  'total',
  'content',
  'field',
  'safe',
  'reads',
];

const MOST_HINTS = 200;
export const LONGEST_DESCRIPTION = 150;
export const PROPERTY_NAME = /^[a-z][\w-]{0,39}$/i;
export const REQUEST = /^(get|post|put|patch|socket)\s+(?:(?:https?|wss?):\/\/([^/\s]+))?(\/\S*)$/i;
export const RESERVED_NAMES = ['clear', 'constructor'];

export interface TidyHint extends Required<Omit<Hint, 'as'>> {
  as: HintKind | 'reads';
  request: string;
  paths: string[];
}

/** Whether a `reads` hint's `request` covers one. With no host, it speaks for the page's own. */
export function namesRequest(request: string, method: string, url: URL, here: URL): boolean {
  const [, stated = '', host = here.host, pattern = ''] = REQUEST.exec(request) ?? [];
  return stated.toLowerCase() === method && host.toLowerCase() === url.host && matchesAddress(pattern, url);
}

export function tidied(given: unknown): TidyHint {
  const read = (key: keyof TidyHint): string => String((given as TidyHint | null)?.[key] ?? '').trim();
  return {
    as: read('as').toLowerCase() as HintKind,
    for: read('for'),
    label: tidy(read('label')),
    request: read('request'),
    paths: split(read('paths')),
    name: read('name'),
    description: tidy(read('description')),
  };
}

/** What is wrong with a hint, in the shape of anything else that is withheld. */
export interface HintFault {
  code: 'invalid_hint';
  sideEffect: 'none';
  label: string;
  message: string;
}

export const faultOf = (hint: Pick<TidyHint, 'as' | 'for'> & { request?: string }, problem: string): HintFault => ({
  code: 'invalid_hint',
  sideEffect: 'none',
  label: `<wcc-hint> ${hint.as} ${hint.for || (hint.request ?? '')}`.trim(),
  message: problem,
});

function problemWith(hint: TidyHint): string | undefined {
  if (!HINT_KINDS.includes(hint.as)) return `Set as to one of ${HINT_KINDS.join(', ')}.`;
  if (hint.as === 'reads')
    return REQUEST.test(hint.request)
      ? undefined
      : 'Set request to a method and a path, such as "POST /api/rows/*" or "SOCKET /stream".';
  if (!hint.for) return 'Set for to a CSS selector.';
  if (!isValidSelector(hint.for)) return `${hint.for} is not a valid CSS selector.`;
  if (hint.name && (!PROPERTY_NAME.test(hint.name) || RESERVED_NAMES.includes(hint.name)))
    return `Set name to 1 to 40 letters, digits, "_" or "-" that begin with a letter, and not to ${RESERVED_NAMES.join(' or ')}.`;
  if (hint.description.length > LONGEST_DESCRIPTION) return `Shorten description to ${LONGEST_DESCRIPTION} characters.`;
  return undefined;
}

/** Given beside a hint, this takes it out of force. Only the inspector can, because an attribute's name has no capital. */
export const overruled = (hint: Hint): Hint & { isOverruled: true } => ({ ...hint, isOverruled: true });

/** The same hint comes twice where both an element and the page's markup state it. */
export function hintsFor(given: unknown[], pathname: string): { hints: TidyHint[]; faults: HintFault[] } {
  const gone = new Set(given.flatMap((hint) => ('isOverruled' in Object(hint) ? toJson(tidied(hint)) : [])));
  const distinct = firstOfEach(given.map(tidied), toJson).filter((hint) => !gone.has(toJson(hint)));
  const here = distinct.filter(({ paths }) => countsOn(paths, pathname));
  const [hints, faults]: [TidyHint[], HintFault[]] = [[], []];
  for (const hint of here.slice(0, MOST_HINTS)) {
    const problem = problemWith(hint);
    if (problem) faults.push(faultOf(hint, problem));
    else hints.push(hint);
  }
  const surplus = here[MOST_HINTS];
  if (surplus) faults.push(faultOf(surplus, `A page takes ${MOST_HINTS} hints. This and the later ones are left out.`));
  return { hints, faults };
}
