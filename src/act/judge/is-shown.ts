// `go_to_page`, `open_result` and `navigate` succeed only if the page that was asked for is the one shown.
import type { Ask } from '../../model/ask.js';
import { hasNewRows, resultsChanged, UNCHANGED, unmet, type Evidence, type Sight } from './evidence.js';
import { SUCCEEDED, type Outcome } from './outcome.js';

type Turn = Extract<Ask, { to: 'turn' }>;
type Opener = Extract<Ask, { to: 'open' }>['by'];

const SHELL_CHARS = 30;
const CONTENT_CHARS = 300;

/** Whether a page has content of its own, whatever else it says. */
export const hasContent = ({ length }: Sight): boolean => length >= CONTENT_CHARS;

export const isShell = (sight: Sight): boolean => sight.length < SHELL_CHARS || (sight.isBusy && !hasContent(sight));

function isRightPage(wanted: Turn['page'], from: number | undefined, shown: number): boolean {
  if (wanted === 'first' || typeof wanted === 'number') return shown === (wanted === 'first' ? 1 : wanted);
  return from === undefined || (wanted === 'previous' ? shown < from : shown > from);
}

export function isTurned(evidence: Evidence, { page: wanted, isUnfinished, isStuck }: Turn): Outcome {
  const { before, after } = evidence;
  // Where no list can be read, the page's words are its rows.
  const isOther =
    after.count > 0
      ? hasNewRows(evidence)
      : resultsChanged(evidence) || (after.where !== 'in place' && after.words !== before.words);
  if (!isOther) return unmet(evidence, UNCHANGED);
  if (isStuck) return unmet(evidence, 'The pager led no further, so this may be the last page.', 'page');
  if (isUnfinished && (wanted === 'last' ? after.hasNext : after.page !== wanted))
    return unmet(
      evidence,
      after.hasNext ? 'That page is further on. Call again to go on.' : 'The list ends here.',
      'page',
    );
  const hasGrown = wanted === 'next' && after.count > before.count && after.page === before.page;
  return after.page === undefined ||
    hasGrown ||
    (isUnfinished && wanted === 'last') ||
    isRightPage(wanted, before.page, after.page)
    ? SUCCEEDED
    : unmet(evidence, `The pager led to page ${after.page} instead.`, 'page');
}

/** For what is no link, any change of the page is not enough. */
export function hasOpened({ before, after }: Pick<Evidence, 'before' | 'after'>, by: Opener): boolean {
  if (after.address !== before.address || by === 'link') return true;
  if (by === 'back' || by === 'closing')
    return after.dialogs < before.dialogs || (by === 'closing' && after.length < before.length);
  // A clock changes numbers too, so those count only where the control says that it is on.
  if (by === 'control') return after.words !== before.words || (after.text !== before.text && after.isOn === true);
  const namesIt = after.echoes > (after.rows === before.rows ? before.echoes : 0);
  return after.dialogs > before.dialogs || namesIt || (by === 'hinted' && after.length > before.length);
}

export function isOpened(evidence: Evidence, by: Opener): Outcome {
  const { before, after } = evidence;
  if (by === 'here' || after.where !== 'in place') return SUCCEEDED;
  if (!hasOpened(evidence, by)) return unmet(evidence, 'It was pressed, but nothing opened.');
  const isOther =
    by === 'control' ||
    by === 'closing' ||
    after.words !== before.words ||
    after.echoes > before.echoes ||
    resultsChanged(evidence) ||
    (after.address !== before.address && after.text !== before.text);
  return isOther ? SUCCEEDED : unmet(evidence, 'The link was followed, but the page did not change.');
}
