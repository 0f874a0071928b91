import { parseAddress } from '../dom/address.js';
import { attribute, hasAttribute, matches, query, rawText, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, isExactly, mentions } from '../lexicon/match.js';
import { actionOf, formOf, methodOf, triggersWrite } from '../tree/forms.js';
import { wordingOf } from '../tree/names.js';
import { bodyOf, type PageTree } from '../tree/page-tree.js';
import { codeOf } from '../tree/roles.js';
import { closest } from '../tree/structure.js';
import type { Inventory } from '../tree/walk.js';

/** A link, or a button that is used like one. */
export interface Link {
  element: Element;
  /** Everything that it says, the visible wording first. */
  wording: string[];
  code: string;
  /** Undefined where it has no address, or one that leads nowhere, such as `#`. */
  url: URL | undefined;
  /** Whether its markup asks for anything but a plain GET. */
  writes: boolean;
  downloads: boolean;
}

const ACCOUNT_MENU = /\b(account|profile|avatar|user (menu|options|settings|dropdown)|signed in as)\b/;
const NOWHERE = /^(#!?|javascript:\s*(void\s*\(?0?\)?|return false)?\s*;?|)$/i;

/** Whether an attribute gives a script a request to send or a question to ask, as `data-post` and `onclick` can. */
function asksForWrite({ name, value }: Attr): boolean {
  if (name === 'onclick') return /(confirm|submit)\s*\(|post|delete|\bpatch/i.test(value);
  if (/([:@]|ng-|phx-)click|^data-request$/.test(name)) return /^(on)?(delete|remove)/i.test(value);
  // A number is the id of a blog's post.
  return /-(put|patch|delete|confirm)(-url)?$/.test(name) || (/-post(-to|-url)?$/.test(name) && !/^\d+$/.test(value));
}

export function addressOf(tree: PageTree, element: Element): URL | undefined {
  const href = attribute(element, 'href').trim();
  return NOWHERE.test(href) ? undefined : parseAddress(href, tree.base);
}

export function linkOf(tree: PageTree, element: Element): Link {
  const form = matches(element, ':is(button:not([type]),[type=submit i],[type=image i])') ? formOf(element) : undefined;
  return {
    element,
    wording: wordingOf(tree, element),
    code: codeOf(element),
    url: addressOf(tree, element),
    writes:
      triggersWrite(element) ||
      (form !== undefined && methodOf(form, element) !== 'get') ||
      [...element.attributes].some(asksForWrite),
    downloads: hasAttribute(element, 'download'),
  };
}

/** A way to sign out shows that somebody is signed in, even in a closed menu. */
export function showsSignedIn(tree: PageTree, { links, buttons, forms }: Inventory): boolean {
  // Account menus are at the top of a page or at its foot.
  const ends = (elements: Element[]): Element[] =>
    elements.length > 400 ? [...elements.slice(0, 300), ...elements.slice(-100)] : elements;
  const signsOut = (element: Element): boolean => {
    const address = tagOf(element) === 'form' ? actionOf(element) : attribute(element, 'href').replace(/#[^/].*/, '');
    const text = rawText(element).trim() || attribute(element, 'value') || attribute(element, 'aria-label');
    const says =
      /out|off|abmel|deconn/i.test(address) && MARKUP.signOut.test(foldCode(address)) && !MARKUP.manual.test(address);
    return text.length < 30 && (says || isExactly(text, 'signOut')) && !closest(element, 'pre,code');
  };
  const says = (element: Element): string =>
    `${attribute(element, 'aria-label')} ${attribute(element, 'title')} ${rawText(element).slice(0, 40)}`;
  // A script may draw the way out only once the menu is opened.
  const opensAccount = (element: Element): boolean =>
    matches(element, '[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded]') &&
    (ACCOUNT_MENU.test(`${foldCode(says(element))} ${codeOf(element)}`) ||
      query(element, '[class*=avatar i],[alt*=avatar i]') !== undefined) &&
    !closest(element, 'main,article');
  const signsIn = (element: Element): boolean => says(element).length < 60 && mentions(says(element), 'signIn');
  const pressable = [links, buttons].flatMap(ends);
  return (
    (pressable.some(opensAccount) && !pressable.some(signsIn)) ||
    /\b(logged|signed) in\b/.test(codeOf(bodyOf(tree)).replace('not logged', '')) ||
    [links, buttons, forms].flatMap(ends).some(signsOut)
  );
}
