import type { Choice } from '../controls/field.js';
import type { Link } from '../detect/links.js';
import { isReachable } from '../detect/openers.js';
import type { Page } from '../detect/page.js';
import { isSameSite, isWeb, parseAddress } from '../dom/address.js';
import { attribute } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, endsWith, isExactly, wordCount } from '../lexicon/match.js';
import type { SideEffect } from '../model/risk.js';
import { within } from '../tree/structure.js';
import { isPlainDocument, isTopic, judgeAddress } from './address-rules.js';
import { effectOfWording, firstVerdict, type Rule, type Verdict } from './verdict.js';

/**
 * How a link is about to be used. A result's title is content, not a command, and may lead off the site. A pager's or
 * facet's control is known by its place, so it needs no address. A `row` is a result that a script opens.
 */
export type LinkUse = 'navigate' | 'result' | 'control' | 'row';

interface Subject extends Link {
  use: LinkUse;
  here: URL;
  isSignedIn: () => boolean;
}

/** Whether a label is a command, as "Delete" is and "How to delete a branch" or "remove()" is not. */
export function commandIn(label: string, isTitle = false): SideEffect | undefined {
  // `os.remove` is a name, but in "Delete report.pdf" the verb stands apart from it.
  if (/\w\(\)|^\S*\w[._]\w\S*$/.test(label)) return undefined;
  const namesFile = /\w[._]\w/.test(label);
  const bare = label.replace(/\s+(now|this|it|up|down|all|me|post|page|item|\(?\d+\)?)$/i, '');
  const isShort = !isTitle && wordCount(label) <= 6 && !/^how\b|\?$/i.test(label);
  const isVerbLast = !namesFile && (wordCount(label) <= 3 || /trash$/i.test(label));
  const verbs = ['destroy', 'change', 'collect'] as const;
  const commands =
    isExactly(bare, ...verbs, 'spend', 'commit', 'manage', 'react') ||
    (isShort &&
      (beginsWith(label.replace(/\S*\w[._]\w\S*/g, 'file'), ...verbs) || (isVerbLast && endsWith(label, ...verbs))));
  return commands ? effectOfWording([label]) : undefined;
}

const RULES: Rule<Subject>[] = [
  {
    id: 'link-signs-out',
    code: 'signs_out',
    evaluate: ({ wording, code }) =>
      (wording.some((text) => isExactly(text, 'signOut')) || MARKUP.signOut.test(code)) && 'reversible_account',
  },
  {
    id: 'link-not-get',
    code: 'not_get',
    evaluate: ({ writes, wording }) => writes && (effectOfWording(wording) ?? 'persistent'),
  },
  {
    id: 'link-changes-state',
    code: 'changes_state',
    evaluate({ wording, code, url, use, isSignedIn }) {
      // A plain document cannot act, so its title is only a title.
      const isSubject = url !== undefined && isTopic(url, isSignedIn);
      const isDocument = isSubject || (url !== undefined && isPlainDocument(url));
      const isTitle = isDocument || use === 'result' || use === 'row';
      // "Accept invitation" is a command if it is for a signed-in visitor and names an id. "Install guide" is a title.
      const isAccountCommand = (text: string): boolean =>
        use === 'navigate' &&
        !isTitle &&
        /[/=]\d+(\/|&|$)/.test(`${url?.pathname}${url?.search}`) &&
        wordCount(text) <= 3 &&
        beginsWith(text, 'commit', 'manage') &&
        isSignedIn();
      const commanded = wording
        .map((text) => commandIn(text, isTitle) ?? (isAccountCommand(text) ? 'persistent' : undefined))
        .find(Boolean);
      return (
        ((isDocument && url?.hash) || (isSubject && commanded === 'persistent') ? undefined : commanded) ??
        (MARKUP.changes.test(code) && use !== 'control' && 'persistent')
      );
    },
  },
  {
    id: 'link-opens-editor',
    code: 'opens_editor',
    evaluate: ({ wording }) =>
      wording.some((text) => isExactly(text.replace(/ (this|post|page|item|entry)\b/gi, ''), 'edit')) && 'persistent',
  },
  {
    id: 'link-scripted',
    code: 'scripted',
    evaluate: ({ url, use }) =>
      (url ? url.protocol === 'javascript:' : use !== 'control' && use !== 'row') && 'persistent',
  },
  {
    id: 'link-download',
    code: 'download',
    evaluate: ({ downloads, url }) => (downloads || MARKUP.file.test(url?.pathname ?? '')) && 'local',
  },
  {
    id: 'link-other-site',
    code: 'other_site',
    evaluate: ({ url, use, here }) => url && (!isWeb(url) || (use === 'navigate' && !isSameSite(url, here))) && 'local',
  },
];

/** Why a link must not be followed, if it must not. */
export function judgeLink(page: Page, element: Element, use: LinkUse): Verdict | undefined {
  const link = page.link(element);
  const waives = page.hints?.waiverFor(element);
  const context = { here: page.tree.url, isSignedIn: page.isSignedIn, isLink: true, waives };
  const byAddress = (url: URL | undefined): Verdict | undefined => url && judgeAddress(url, context);
  if (link.url && page.tree.excludesPage(link.url)) return { code: 'excluded', sideEffect: 'none' };
  // A script may request another address than the one that the link shows.
  const scripted = attribute(element, 'data-url') || attribute(element, 'data-href');
  return (
    firstVerdict(RULES, { ...link, ...context, use }, waives) ??
    byAddress(link.url) ??
    byAddress(scripted ? parseAddress(scripted, page.tree.base) : undefined)
  );
}

/** Whether a choice in a popup does something, by its words or its markup, and is no mere choice. */
export const isCommandChoice = (page: Page, { label, element }: Pick<Choice, 'label' | 'element'>): boolean =>
  commandIn(label, true) !== undefined ||
  within(element, 'a[href],button:not([role]),[role=menuitem]', 4).some((part) => judgeLink(page, part, 'control'));

export function isNavigable(page: Page, element: Element): boolean {
  return (
    page.link(element).wording.length > 0 && isReachable(page.tree, element) && !judgeLink(page, element, 'navigate')
  );
}
