// Opens a result that has no link, by pressing its title.
import { showPage } from '../../act/actions/follow.js';
import { noteOpened } from '../../act/actions/opened.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { Stage } from '../../act/stage.js';
import { look } from '../../act/witness/look.js';
import { click } from '../../controls/pointer.js';
import type { Item } from '../../detect/list/repeats.js';
import type { Page } from '../../detect/page.js';
import { matches, rawText } from '../../dom/node.js';
import { beginsWith, foldCode, isExactly } from '../../lexicon/match.js';
import { CONTROL_WORDS } from '../../lexicon/words/controls.js';
import { READING } from '../../lexicon/words/reading.js';
import { refused, type Answer } from '../../model/answer.js';
import { tidy } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { openDialogs } from '../../read/dialogs.js';
import { readTitle } from '../../read/titles.js';
import { commandIn, judgeLink } from '../../safety/link-rules.js';
import { withheld, type Verdict } from '../../safety/verdict.js';
import { hasClickHandler } from '../../tree/page-tree.js';
import { codeOf } from '../../tree/roles.js';
import { contains, lineage, within } from '../../tree/structure.js';

const OPENS = 'a:not([href]),button,[data-href],[onclick],[role=link],[role=button],[role=option],[role=gridcell]';
const TOGGLES =
  'label,summary,[aria-pressed],[aria-checked],[role=checkbox],[role=switch],[role=radio],[aria-haspopup=menu]';
const TICKS = 'input:is([type=checkbox i],[type=radio i]),[role=checkbox],[role=switch]';
const SAYS_DEED =
  /\b(toggle\w*|todos?|to do|checklist|done|complete\w*|dismiss\w*|archive|delete|remove|unread|mark)\b/;

function titleToPress(page: Page, item: Item, title: string, element: Element | undefined): Element {
  const parts = (element ? [element] : item).flatMap((part) => within(part, '*', 60));
  return (
    parts.findLast((part) => tidy(rawText(part)).includes(title.replace(/…$/, '')) && page.tree.isShown(part)) ??
    element ??
    item[0]
  );
}

/** Why pressing it may do something else than open it. */
function objectionTo(page: Page, [row]: Item, target: Element, title: string): Verdict | undefined {
  const path = lineage(target).filter((near) => contains(row, near));
  const handlers = path.map((near) =>
    foldCode([...near.attributes].map(({ name, value }) => (/click|action/.test(name) ? value : '')).join(' ')),
  );
  // Beside a tick box, a press on the words usually ticks it. A table's box only selects its row.
  const ticks = !page.list?.headings.length && within(row, TICKS, 60).length > 0;
  const isCommand = page.list?.popup
    ? commandIn(title) || beginsWith(title, CONTROL_WORDS.commands) || isExactly(title, 'signOut')
    : commandIn(title, true);
  const acts =
    path.some((near) => matches(near, TOGGLES) || SAYS_DEED.test(codeOf(near))) ||
    handlers.some((code) => SAYS_DEED.test(code));
  if (ticks || isCommand || acts) return { code: 'changes_state', sideEffect: 'persistent' };
  // The words of a whole row are no command, so only its markup is judged.
  return path.map((near) => judgeLink(page, near, matches(near, '[href]') ? 'result' : 'row')).find(Boolean);
}

/** `hinted` is what the owner says to press. */
export async function pressRow(call: Call, offer: Offer, item: Item, hinted?: Element): Promise<Answer> {
  const { page } = offer;
  const { tree } = page;
  const { element, title } = readTitle(page, item);
  const viewer =
    hinted ??
    item
      .flatMap((part) => within(part, 'button,a,[role=button]', 100))
      .find(
        (button) =>
          tree.isShown(button) &&
          page.link(button).wording.some((text) => isExactly(text.replace(title, ''), READING.view)),
      );
  const target = viewer ?? titleToPress(page, item, title, element);
  const isPlain =
    viewer ??
    (tree.styleOf(target)('cursor') === 'pointer' ||
      lineage(target).some((near) => contains(item[0], near) && (matches(near, OPENS) || hasClickHandler(near))));
  if (!isPlain || !title) throw refused('not_found', 'That result has no link to open.', { field: 'position' });
  const verdict = viewer ? judgeLink(page, viewer, 'control') : objectionTo(page, item, target, title);
  if (verdict) throw withheld(verdict);
  refuseIfUnsaved(call, offer);
  return Stage.run(call, offer, async (stage) => {
    const dialogs = openDialogs(stage.before.offer.page);
    const attempt = new Attempt(stage, { to: 'open', by: hinted ? 'hinted' : 'row', label: title });
    stage.aimAt({
      key: `row ${tree.url.pathname} ${page.list?.signature}`,
      label: 'Opening a result',
      use: 'press',
      controls: item,
      trust: 'unclear',
      waives: page.hints?.waiverFor(target),
    });
    call.step('Pressed the title');
    stage.act(() => click(target));
    await stage.breathe();
    const answer = await showPage(attempt, 'result');
    if (location.href === tree.url.href)
      noteOpened(
        call,
        openDialogs((await look(call)).page).find((dialog) => !dialogs.includes(dialog)),
        target,
      );
    return answer;
  });
}
