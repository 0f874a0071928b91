import { codeOf } from '../dom/names.js';
import { matches, query, queryAll, referenced } from '../dom/node.js';
import { textOf } from '../dom/text.js';
import { contains } from '../dom/tree.js';
import { isInExcluded } from '../dom/view.js';
import { withoutTokens } from '../classify/redact.js';
import { MARKUP } from '../lexicon/markup.js';
import type { Page } from '../scan/page.js';

/** What a site says in reply to a submission. */
export interface Notices {
  errors: string[];
  confirmations: string[];
}

const CANDIDATES =
  '[role=alert],[role=status],[aria-live],output,' +
  ['error', 'invalid', 'danger', 'success', 'notice', 'flash', 'toast', 'confirm', 'thank']
    .map((word) => `[class*=${word} i]`)
    .join();

export function noticesOf({ view, inventory }: Page): Notices {
  const all = (selector: string): Element[] =>
    inventory.roots.flatMap((root) => queryAll(root, selector)).slice(0, 200);
  const explanations = all('[aria-invalid=true]').flatMap((field) => [
    ...referenced(field, 'aria-errormessage'),
    ...referenced(field, 'aria-describedby'),
  ]);
  const shown = [...all(CANDIDATES), ...explanations].filter(
    (element) =>
      !matches(element, 'button,a,input,body,html') &&
      !query(element, 'input,select,textarea') &&
      view.isShown(element) &&
      !isInExcluded(view, element),
  );
  const innermost = shown.filter((element) => !shown.some((other) => other !== element && contains(element, other)));
  const isError = (element: Element): boolean => {
    const code = codeOf(element);
    return (
      explanations.includes(element) ||
      MARKUP.error.test(code) ||
      (matches(element, '[role=alert]') &&
        !MARKUP.success.test(code) &&
        !/thank|success|saved|added|sent/i.test(textOf(view, element)))
    );
  };
  const texts = (elements: Element[]): string[] =>
    [...new Set(elements.map((element) => withoutTokens(textOf(view, element))))].filter(Boolean);
  return {
    errors: texts(innermost.filter(isError)),
    confirmations: texts(innermost.filter((element) => !isError(element))),
  };
}
