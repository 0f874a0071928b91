import { decode } from '../dom/address.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, isExactly } from '../lexicon/match.js';
import type { Waiver } from '../model/hint.js';
import { worstOf, type SideEffect } from '../model/risk.js';
import { firstVerdict, type Rule, type Verdict } from './verdict.js';

interface Address {
  url: URL;
  /** The path's segments as words, without those that the current page has too: they were safe to get once. */
  segments: string[];
  /** The values of parameters such as `action`, as words. */
  actions: string[];
  /** The parameters' names, as words. */
  keys: string[];
  isSignedIn: () => boolean;
  isLink: boolean;
}

export interface AddressContext {
  here: URL;
  isSignedIn: () => boolean;
  /** Text that the agent typed, which a search may put into the path. */
  typed?: string[];
  /** A link's address may name a subject where a form's would name a deed. */
  isLink?: boolean;
  waives?: Waiver;
}

function effectOfVerb(verb = ''): SideEffect | undefined {
  if (MARKUP.destroyVerb.test(verb)) return 'destructive_or_financial';
  if (!MARKUP.changeVerb.test(verb)) return undefined;
  return /vote|like|follow|addto/.test(verb) ? 'reversible_account' : 'persistent';
}

/** `delete`, `delete-post` and `cart_add` are commands. `delete-a-branch` and `mark-twain` are titles. */
function effectOfSegment(segment: string, isSpecific: boolean): SideEffect | undefined {
  if (/^add ?to ?(cart|basket|bag|wish|fav|compare)/.test(segment)) return 'reversible_account';
  if (isExactly(segment.replace('oe', 'o'), 'destroy')) return 'destructive_or_financial';
  const words = segment.split(' ').filter((word) => !/^\d+$/.test(word));
  if (!isSpecific && /^(an?|the)$/.test(words[1] ?? '')) return undefined;
  const commands = words.length === 1 || (words.length <= 3 && (isSpecific || MARKUP.changes.test(words[0] ?? '')));
  return commands ? (effectOfVerb(words[0]) ?? (words.length === 2 ? effectOfVerb(words[1]) : undefined)) : undefined;
}

function effectOfAction(action: string): SideEffect | undefined {
  const words = action.split(' ');
  const glued = MARKUP.changes.test(action) || words.some((word) => MARKUP.actionVerb.test(word.replace(/^un/, '')));
  return worstOf(words.map(effectOfVerb)) ?? (glued && !MARKUP.readingAction.test(action) ? 'persistent' : undefined);
}

export function looksLikeToken(text: string): boolean {
  const runs = text.match(/[A-Za-z\d+_]{20,}/g) ?? [];
  // Random text changes between letters and digits far more often than words and dates do.
  return (
    /^eyJ[\w-]+\./.test(text) ||
    runs.some((run) => (run.match(/[A-Za-z]\d|[a-z][A-Z]/g)?.length ?? 0) >= 4 && /\d/.test(run))
  );
}

/** Some frameworks end every address in `.html`. One that holds a verb and then an id is a command all the same. */
export function isPlainDocument({ pathname, search }: URL): boolean {
  const verb = /\/([\w-]+?)(?:[/_-]\w*id)?[/_-]\d+\.html?$|\/\d+\/([\w-]+)\.html?$/i.exec(pathname)?.slice(1).join('');
  // A manual's version, or a post's date, is no id.
  const isVersioned = /^\/((docs?|manual)\/)?\d+\/|\/\d{4}\/\d\d\//.test(pathname);
  return /\.html?$/.test(pathname) && !search && (isVersioned || !verb || !effectOfSegment(foldCode(verb), false));
}

/** For a visitor with no account, `/guides/install` and `/category/lock` are subjects. `/docs/plan/delete` is not. */
export function isTopic({ pathname, search }: URL, isSignedIn: () => boolean): boolean {
  const isShelved = MARKUP.manual.test(pathname) || /\/(category|tag)s?\/[^/]+\/?$/.test(pathname);
  const acts = /\/(\d+|delete|del|remove|destroy|\w*vote|like|flag|save|send|submit|\w*subscribe)(\/|$)/.test(pathname);
  return isShelved && !acts && !search && !isSignedIn();
}

const RULES: Rule<Address>[] = [
  {
    id: 'address-signs-out',
    code: 'signs_out',
    evaluate: ({ segments, actions, keys }) =>
      [...segments, ...actions, ...keys].some(
        (part) =>
          (MARKUP.signOut.test(part) && part.split(' ').length <= 4 && !/^how /.test(part)) ||
          isExactly(part, 'signOut'),
      ) && 'reversible_account',
  },
  {
    id: 'address-changes-state',
    code: 'changes_state',
    evaluate({ url, segments, actions, keys, isSignedIn, isLink }) {
      const isDocument = isPlainDocument(url) || (isLink && isTopic(url, isSignedIn));
      const hasId = [...url.searchParams.keys()].some((key) => /id$|^(item|post|sku)/i.test(key));
      return worstOf([
        ...(isDocument
          ? []
          : segments.map((segment, index) =>
              effectOfSegment(segment, index === segments.length - 1 ? hasId : /^\d+$/.test(segments[index + 1] ?? '')),
            )),
        ...actions.map(effectOfAction),
        /\b(cart|basket)\b/.test(url.pathname) && keys.some((key) => /^(qty|quantity)/.test(key))
          ? 'reversible_account'
          : undefined,
        // After an id, a word such as `archive` is a verb.
        /^\d{1,3}$|^\d{5,}$/.test(segments.at(-2) ?? '') &&
        MARKUP.actionVerb.test(segments.at(-1)?.split(' ')[0] ?? '') &&
        !isDocument
          ? 'persistent'
          : undefined,
        ...keys.map((key) =>
          /^(update|mark|submit|hide|flag|block|lock|like)d?\b/.test(key)
            ? undefined
            : effectOfSegment(key, MARKUP.changes.test(key)),
        ),
      ]);
    },
  },
  {
    id: 'address-opens-editor',
    code: 'opens_editor',
    evaluate({ url, segments, actions, keys, isSignedIn }) {
      const last = segments.at(-1) ?? '';
      // `edit.php` alone is a list of things to edit. With an id, or as a folder, it opens one of them.
      const isList = /\.\w+$/.test(url.pathname) && !keys.some((key) => /\bid$/.test(key));
      const edits = (part: string): boolean => /^edit\b|\bedit$/.test(part) && part.split(' ').length <= 3;
      const drafts = /\b(new|editor|customi[sz]e|compose|draft)$/.test(last) && last.split(' ').length <= 2;
      return (
        (actions.some((action) => /edit/.test(action)) ||
          keys.includes('edit') ||
          (!isList && segments.some(edits)) ||
          (drafts && isSignedIn())) &&
        'persistent'
      );
    },
  },
  {
    id: 'address-unknown-action',
    code: 'unknown_action',
    evaluate({ url, actions, isSignedIn }) {
      const hasToken = [...url.searchParams].some(
        ([key, value]) => !MARKUP.pageKey.test(key) && (MARKUP.tokenKey.test(key) || looksLikeToken(value)),
      );
      return (hasToken || actions.some((action) => !MARKUP.readingAction.test(action))) && isSignedIn() && 'persistent';
    },
  },
];

/** A route, or an address to go on to, counts as an action only where it holds a command. */
function namesAction([key, value]: [string, string]): boolean {
  const isRoute = /^(mode|a|route|r|controller)$/.test(key);
  const words = foldCode(value);
  return (
    MARKUP.actionKey.test(key) ||
    ((isRoute || value.startsWith('/')) && MARKUP.signOut.test(words)) ||
    (isRoute && (MARKUP.changes.test(words) || /(^|\/)add$/.test(value)))
  );
}

/** Why getting an address may change something, if it may. */
export function judgeAddress(
  url: URL,
  { here, isSignedIn, typed = [], isLink = false, waives }: AddressContext,
): Verdict | undefined {
  const split = ({ pathname, hash }: URL): string[] =>
    `${pathname}/${/^#!?\//.test(hash) ? hash.slice(1) : ''}`.split('/').filter(Boolean);
  const current = split(here);
  const segments = split(url)
    .filter((segment, index) => segment !== current[index] || /^\d+$/.test(segment))
    .map((segment) => foldCode(decode(segment).replace(/\.\w{2,5}$/, '')))
    .filter((segment) => !typed.some((text) => segment === foldCode(text)));
  const pairs = [...url.searchParams];
  const actions = pairs.filter(namesAction).map(([, value]) => foldCode(value));
  return firstVerdict(
    RULES,
    { url, segments, actions, keys: pairs.map(([key]) => foldCode(key)), isSignedIn, isLink },
    waives,
  );
}
