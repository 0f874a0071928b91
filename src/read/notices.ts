import { codeOf } from '../dom/names.js';
import { matches, query, queryAll, referenced } from '../dom/node.js';
import { textOf } from '../dom/text.js';
import { contains } from '../dom/tree.js';
import { isInExcluded } from '../dom/view.js';
import { withoutTokens } from '../classify/redact.js';
import { READING_MARKUP } from '../lexicon/reading-markup.js';
import { mentions } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { groupBy } from '../model/collections.js';
import type { Page } from '../scan/page.js';

/** What a site says in reply to a submission. */
export interface Notices {
  errors: string[];
  confirmations: string[];
  /** Those that say neither, such as "Sending…". */
  remarks: string[];
}

const CANDIDATES =
  '[role=alert],[role=status],[aria-live],output,' +
  ['error', 'invalid', 'danger', 'text-red', 'success', 'notice', 'flash', 'toast', 'confirm', 'thank']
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
  const kindOf = ([element, text]: [Element, string]): keyof Notices => {
    const code = codeOf(element);
    if (explanations.includes(element) || READING_MARKUP.error.test(code)) return 'errors';
    if (READING_MARKUP.success.test(code)) return 'confirmations';
    if (mentions(text, READING.failure)) return 'errors';
    if (mentions(text, READING.success)) return 'confirmations';
    return matches(element, '[role=alert]') ? 'errors' : 'remarks';
  };
  const said = innermost.map((element): [Element, string] => [element, withoutTokens(textOf(view, element))]);
  // A required field's asterisk is red too.
  const kinds = groupBy(
    said.filter(([, text]) => /\p{L}/u.test(text)),
    kindOf,
  );
  const texts = (kind: keyof Notices): string[] => [...new Set(kinds.get(kind)?.map(([, text]) => text))];
  return { errors: texts('errors'), confirmations: texts('confirmations'), remarks: texts('remarks') };
}
