// Which of the controls that seem only to show something may be pressed.
import { buttonOf } from '../detect/forms.js';
import type { Page } from '../detect/page.js';
import { chromeAround, purposeAround } from '../detect/regions.js';
import type { ViewControl } from '../detect/view-controls.js';
import { matches, query, rawText, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, isExactly, mentions, wordCount } from '../lexicon/match.js';
import { CONTENT } from '../lexicon/words/content.js';
import { CONTROL_WORDS } from '../lexicon/words/controls.js';
import { formOf } from '../tree/forms.js';
import { HEADINGS, MAIN } from '../tree/roles.js';
import { boxOf, closest, contains, groupOf, neighbourOf, partsOf, surroundings } from '../tree/structure.js';
import { titleBefore } from '../tree/titles.js';
import { judgeSensitivity } from './form-rules.js';
import { judgeLink } from './link-rules.js';
import { effectOfWording, firstVerdict, type Rule, type Verdict } from './verdict.js';

const { commands, maybeCommands, preferences, preferenceValues, values, viewTitles, reveals, codes, signsInWith } =
  CONTROL_WORDS;
/** A longer name is a title or a sentence, in which only the first word can be a command. */
const COMMAND_WORDS = 4;
const NEAR_CHARS = 300;

interface Subject extends ViewControl {
  page: Page;
  wording: string[];
}

const isOneOfSeveral = ({ sign }: Subject): boolean => sign === 'entries' || sign === 'looks';

/** A question or a heading that unfolds its answer. */
const isFold = ({ element }: Subject, text: string): boolean =>
  !matches(element, '[aria-haspopup]') && (matches(element, `summary,:is(${HEADINGS}) *`) || text.endsWith('?'));

/** Whether it stands beside the content, and not in it. */
const isAside = ({ page, element }: Subject): boolean =>
  chromeAround(element) !== undefined || (!closest(element, MAIN) && query(page.tree.document, MAIN) !== undefined);

/** The words around it, if they are few. */
const wordsNear = (element: Element): string =>
  surroundings(element, 3)
    .map(rawText)
    .findLast(({ length }) => length < NEAR_CHARS) ?? '';

function effectOfName(subject: Subject, text: string): ReturnType<typeof effectOfWording> {
  const { sign } = subject;
  const start = wordCount(text) <= COMMAND_WORDS ? text : isFold(subject, text) ? '' : text.split(' ', 2).join(' ');
  // A side bar has "Run history" and a folder called "Archive".
  const isTitle =
    sign === 'tab' || isFold(subject, text) || (sign === 'entries' && (isAside(subject) || wordCount(text) < 2));
  const unfolds =
    sign === 'opens' && /^(toggle|switch)\b/i.test(text) && !mentions(text, preferences, preferenceValues);
  const mayCommand = !isTitle && !unfolds && beginsWith(text, commands, maybeCommands);
  return effectOfWording([start]) ?? (mayCommand ? 'persistent' : undefined);
}

/** One of several is as often a value as a view. A value has a title that asks for it, or reads like one. */
function isValue(subject: Subject): boolean {
  const { page, element, sign } = subject;
  const { tree, list } = page;
  if (closest(element, 'nav,[role=navigation]')) return false;
  const group = groupOf(element) ?? element;
  const entries = partsOf(group, 12).filter(
    (part) => contains(part, element) || tagOf(part) === tagOf(element) || tagOf(part) === tagOf(boxOf(element)),
  );
  const title = titleBefore(tree, entries[0] ?? element);
  const isAsked = title.endsWith('?') || mentions(title, preferences, 'settings', 'facet');
  if (isAsked || formOf(element) || purposeAround(tree, element) === 'settings') return true;
  if (mentions(wordsNear(element), CONTENT.cookies)) return true;
  // Right above the results, "Done" is a tab of them.
  const next = neighbourOf(group, 'after');
  if (list && next && contains(next, list.container) && sign === 'entries') return false;
  if (entries.some((entry) => isExactly(rawText(entry), values) || /^\s*\d/.test(rawText(entry)))) return true;
  if (isAside(subject)) return false;
  return (title !== '' && !mentions(title, viewTitles)) || (sign === 'looks' && !matches(element, '[role=button]'));
}

const RULES: Rule<Subject>[] = [
  {
    id: 'view-submits',
    code: 'changes_state',
    evaluate: ({ page, element }) => buttonOf(page.tree, element).submits && 'persistent',
  },
  {
    id: 'view-changing-words',
    code: 'changes_state',
    evaluate: (it) =>
      it.wording.map((text) => effectOfName(it, text)).find(Boolean) ??
      (MARKUP.changes.test(it.page.link(it.element).code) && 'persistent'),
  },
  {
    id: 'view-reveals-secret',
    code: 'credentials',
    evaluate: (it) =>
      it.sign !== 'tab' &&
      it.wording.some((text) => {
        const near = beginsWith(text, reveals) ? wordsNear(it.element) : '';
        return !text.endsWith('?') && (mentions(`${text} ${near}`, 'secret', codes) || /[•●*]{4}/.test(near));
      }) &&
      'local',
  },
  {
    id: 'view-signs-in',
    code: 'credentials',
    // A passkey or another site's account signs in with no form.
    evaluate: ({ sign, wording }) =>
      sign === 'learned' && wording.some((text) => mentions(text, 'signIn', 'secret', signsInWith)) && 'persistent',
  },
  {
    id: 'view-opens-editor',
    code: 'opens_editor',
    evaluate: ({ sign, wording }) =>
      sign === 'learned' && wording.some((text) => beginsWith(text, 'edit')) && 'persistent',
  },
  {
    id: 'view-preference',
    code: 'setting',
    evaluate: ({ element, wording, sign }) =>
      sign !== 'tab' &&
      ((sign !== 'opens' &&
        wording.some((text) => isExactly(text.replace(/\s(mode|theme)$/i, ''), preferenceValues))) ||
        (sign === 'place' && matches(element, '[aria-pressed],[lang]'))) &&
      'persistent',
  },
  {
    id: 'view-learned-write',
    code: 'setting',
    evaluate: ({ page, element }) => page.learned?.has('writes', element) && 'persistent',
  },
  { id: 'view-value', code: 'setting', evaluate: (it) => isOneOfSeveral(it) && isValue(it) && 'persistent' },
];

/** Why it must not be pressed, if it must not. */
export function judgeViewControl(page: Page, control: ViewControl): Verdict | undefined {
  const { element } = control;
  const form = page.forms.find((each) => each.element === closest(element, 'form'));
  const subject = { ...control, page, wording: page.link(element).wording };
  return (
    judgeLink(page, element, 'control') ??
    (form && !form.wrapsPage ? judgeSensitivity(page, form) : undefined) ??
    firstVerdict(RULES, subject, page.hints?.waiverFor(element))
  );
}
