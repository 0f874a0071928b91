import { HEADINGS } from '../../dom/names.js';
import { fromDocument, query, queryAll, rawText } from '../../dom/node.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode, mentions } from '../../lexicon/match.js';
import type { Page } from '../../scan/page.js';
import { chromeAround } from '../../scan/regions.js';

export const isSignInAddress = (url: URL): boolean => MARKUP.signIn.test(foldCode(url.pathname));

/** Whether signing in is what the page is for. Many pages have a small sign-in form beside their real content. */
export function asksToSignIn({ view, list }: Page, wasRedirected: boolean): boolean {
  // Signing in may take two steps, and then the first asks only who it is.
  const asksWho = queryAll(view.document, 'input:is([type=password i],[autocomplete~=username i])').some(
    (field) => view.isShown(field) && !chromeAround(field),
  );
  const heading = query(view.document, 'h1') ?? query(view.document, HEADINGS);
  const saysSo =
    isSignInAddress(view.url) ||
    mentions(`${fromDocument(view.document, 'title')} ${heading ? rawText(heading) : ''}`, 'signIn');
  return (
    !list?.isClear &&
    (asksWho
      ? saysSo || wasRedirected || rawText(fromDocument(view.document, 'body')).trim().length < 200
      : wasRedirected && isSignInAddress(view.url))
  );
}
