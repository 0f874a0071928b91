// Which of the controls that seem only to show something may be pressed.
import { buttonOf } from '../detect/forms.js';
import type { Page } from '../detect/page.js';
import { purposeAround } from '../detect/regions.js';
import type { ViewControl } from '../detect/view-controls.js';
import { matches, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { beginsWith, isExactly, mentions, wordCount } from '../lexicon/match.js';
import { formOf } from '../tree/forms.js';
import { closest, groupOf, partsOf } from '../tree/structure.js';
import { titleBefore } from '../tree/titles.js';
import { judgeSensitivity } from './form-rules.js';
import { judgeLink } from './link-rules.js';
import { effectOfWording, firstVerdict, type Rule, type Verdict } from './verdict.js';

/** What an entry of a menu or a palette begins with when it is a command. */
export const COMMAND_VERBS = [
  'toggle|switch|turn|enable|disable|create|new|run|restart|copy|invite|set|change|mark|move|clear|reset',
];
/** Where less speaks for a control, a word that may be a verb is enough against it. */
const MAYBE_VERBS = [
  'archive|star|unstar|pin|unpin|mute|unmute|watch|fork|sync|start|stop|pause|share|submit|apply|rename|import|export|download|print|deploy|merge|close|lock|block|report|retry|rerun|yes|no|ok',
];
/** Like entries under such a title, or with such a name, are a preference that the page keeps. */
const PREFERENCES = [
  'theme|appearance|light|dark|language|currency|units|density|status|priority|rating|plan|role|visibility',
];

interface Subject extends ViewControl {
  page: Page;
  /** Those of its names that are short enough to be a command, and not a title. */
  wording: string[];
}

function mayCommand(text: string, element: Element, sign: ViewControl['sign']): boolean {
  if (sign === 'tab' || matches(element, 'summary')) return false;
  // A folder is called "New" or "Archive".
  if (sign === 'entries') return wordCount(text) > 1 && beginsWith(text, COMMAND_VERBS);
  return beginsWith(text, COMMAND_VERBS, MAYBE_VERBS) && !(sign === 'opens' && /^(toggle|switch)\b/i.test(text));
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
    evaluate: ({ page, element, wording, sign }) =>
      effectOfWording(wording) ??
      ((MARKUP.changes.test(page.link(element).code) || wording.some((text) => mayCommand(text, element, sign))) &&
        'persistent'),
  },
  {
    id: 'view-reveals-secret',
    code: 'credentials',
    evaluate: ({ wording, sign }) => sign !== 'tab' && wording.some((text) => mentions(text, 'secret')) && 'local',
  },
  {
    id: 'view-setting',
    code: 'setting',
    evaluate({ page: { tree }, element, wording, sign }) {
      if (sign === 'opens' || sign === 'tab') return false;
      if (wording.some((text) => isExactly(text.replace(/\s(mode|theme)$/i, ''), PREFERENCES))) return 'persistent';
      if (sign === 'place') return matches(element, '[aria-pressed]') && 'persistent';
      // Its group's title stands before the first entry.
      const first = partsOf(groupOf(element) ?? element, 4).find((part) => tagOf(part) === tagOf(element)) ?? element;
      const isSetting =
        formOf(element) ??
        (mentions(titleBefore(tree, first), PREFERENCES, 'settings') || purposeAround(tree, element) === 'settings');
      return Boolean(isSetting) && !closest(element, 'nav,[role=navigation],aside') && 'persistent';
    },
  },
];

/** Why it must not be pressed, if it must not. */
export function judgeViewControl(page: Page, control: ViewControl): Verdict | undefined {
  const { element } = control;
  const form = page.forms.find((each) => each.element === closest(element, 'form'));
  const wording = page.link(element).wording.filter((text) => wordCount(text) <= 4);
  return (
    judgeLink(page, element, 'control') ??
    (form && !form.wrapsPage ? judgeSensitivity(page, form) : undefined) ??
    firstVerdict(RULES, { ...control, page, wording }, page.hints?.waiverFor(element))
  );
}
