import type { Page } from '../detect/page.js';
import { chromeAround } from '../detect/regions.js';
import { matches, query, queryAll, referenced } from '../dom/node.js';
import { READING_MARKUP } from '../lexicon/markup.js';
import { mentions } from '../lexicon/match.js';
import { READING } from '../lexicon/words/reading.js';
import { groupBy } from '../model/collections.js';
import { withoutSecrets } from '../safety/secrets.js';
import { codeOf } from '../tree/roles.js';
import { lineage } from '../tree/structure.js';
import { textOf } from '../tree/text.js';

/** What a site says in reply to a submission. */
export type Notices = Record<'errors' | 'warnings' | 'confirmations' | 'remarks', string[]>;

const LIVE = '[role=alert],[role=status],[aria-live],output';
const NAMED = [
  'error',
  'invalid',
  'danger',
  'text-red',
  'warn',
  'success',
  'notice',
  'flash',
  'toast',
  'confirm',
  'thank',
];
const CANDIDATES = [LIVE, ...NAMED.map((word) => `[class*=${word} i]`)].join();
const MOST_CANDIDATES = 200;

const findAll = ({ inventory }: Page, selector: string): Element[] =>
  inventory.roots.flatMap((root) => queryAll(root, selector)).slice(0, MOST_CANDIDATES);

/** The texts of the page's alerts and toasts, which may stand outside its main content. */
export function alertsOf(page: Page): string[] {
  return findAll(page, '[role=alert],[class*=toast i]')
    .slice(0, 20)
    .filter(page.tree.isShown)
    .map((element) => withoutSecrets(textOf(page.tree, element)));
}

/** A page that follows a form may say "Thank you" in its heading alone. */
export function headlineOf(page: Page): string {
  const heading = findAll(page, 'h1').find(page.tree.isShown);
  return heading ? withoutSecrets(textOf(page.tree, heading)) : '';
}

export function noticesOf(page: Page): Notices {
  const explanations = findAll(page, '[aria-invalid=true]').flatMap((field) => [
    ...referenced(field, 'aria-errormessage'),
    ...referenced(field, 'aria-describedby'),
  ]);
  const shown = [...findAll(page, CANDIDATES), ...explanations].filter(
    (element) =>
      !matches(element, 'button,a,input,body,html') &&
      !query(element, 'input,select,textarea') &&
      page.tree.isShown(element),
  );
  const outer = new Set(shown.flatMap((element) => lineage(element).slice(1)));
  const kindOf = ([element, text]: [Element, string]): keyof Notices => {
    const code = codeOf(element);
    if (explanations.includes(element)) return 'errors';
    if (READING_MARKUP.success.test(code) && !READING_MARKUP.error.test(code)) return 'confirmations';
    if (mentions(text, READING.failure)) return 'errors';
    // A red banner in the site's frame is on every page.
    if (READING_MARKUP.error.test(code)) return chromeAround(element) === 'surely' ? 'warnings' : 'errors';
    if (/\bwarn/.test(code)) return 'warnings';
    if (mentions(text, READING.success)) return 'confirmations';
    return matches(element, '[role=alert]') ? 'warnings' : 'remarks';
  };
  const said = shown
    .filter((element) => !outer.has(element))
    .map((element): [Element, string] => [element, withoutSecrets(textOf(page.tree, element))]);
  // A required field's asterisk is red too.
  const kinds = groupBy(
    said.filter(([, text]) => /\p{L}/u.test(text)),
    kindOf,
  );
  const texts = (kind: keyof Notices): string[] => [...new Set(kinds.get(kind)?.map(([, text]) => text))];
  return {
    errors: texts('errors'),
    warnings: texts('warnings'),
    confirmations: texts('confirmations'),
    remarks: texts('remarks'),
  };
}
