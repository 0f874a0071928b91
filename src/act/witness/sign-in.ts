import type { Page } from '../../detect/page.js';
import { chromeAround } from '../../detect/regions.js';
import { fromDocument, query, queryAll, rawText } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode, mentions } from '../../lexicon/match.js';
import { HEADINGS } from '../../tree/roles.js';

export const isSignInAddress = (url: URL): boolean => MARKUP.signIn.test(foldCode(url.pathname));

/** Whether signing in is what the page is for. Many pages have a small sign-in form beside their real content. */
export function asksToSignIn({ tree, list }: Page, wasRedirected: boolean): boolean {
  // Signing in may take two steps, and then the first asks only who it is.
  const asksWho = queryAll(tree.document, 'input:is([type=password i],[autocomplete~=username i])').some(
    (field) => tree.isShown(field) && !chromeAround(field),
  );
  const heading = query(tree.document, 'h1') ?? query(tree.document, HEADINGS);
  const saysSo =
    isSignInAddress(tree.url) ||
    mentions(`${fromDocument(tree.document, 'title')} ${heading ? rawText(heading) : ''}`, 'signIn');
  return (
    !list?.isClear &&
    (asksWho
      ? saysSo || wasRedirected || rawText(fromDocument(tree.document, 'body')).trim().length < 200
      : wasRedirected && isSignInAddress(tree.url))
  );
}
