import type { Call } from '../act/call.js';
import { checkConstraints, fill, restore, targetChanged, type Rebind } from '../act/fill.js';
import { withheld } from '../act/follow.js';
import { awaitResults, hasNewResults, showResults, type Goal } from '../act/show-results.js';
import { Stage } from '../act/stage.js';
import { pressEnter, refuseIfInvalid, submit } from '../act/submit.js';
import { refuseIfChanged, refuseIfRedrawLoses, refuseIfUnsaved } from '../act/unsaved.js';
import { judgeSensitivity } from '../classify/forms.js';
import { judgeLink } from '../classify/links.js';
import type { Offer } from '../classify/offer.js';
import { judgeSearch, type SearchTarget } from '../classify/search.js';
import { holds } from '../controls/driver.js';
import { click, focus } from '../controls/events.js';
import { formOf } from '../dom/forms.js';
import { fromDocument, isConnected } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { surroundings, within } from '../dom/tree.js';
import { isExactly } from '../lexicon/match.js';
import { failed, type Answer } from '../model/answer.js';
import type { Values } from '../model/schema.js';
import { boxAround, requestOf } from '../scan/forms.js';
import { openerOf } from '../scan/openers.js';
import type { Page } from '../scan/page.js';
import { lookAgain, notOnThisPage } from './presence.js';
import { targetSchema } from './schemas.js';
import { validate } from './validate.js';

type OpenSearch = SearchTarget & Required<Pick<SearchTarget, 'box'>>;

const OPENING_MS = 2000;
/** How long a box is given to react to typing, before Enter is tried. */
const TYPING_PATIENCE_MS = 900;

/** The search that a given box belongs to, even where a twin stands for it in the offer. */
function searchAt(call: Call, { page, searches }: Offer, box: Element): OpenSearch | undefined {
  const offered = searches.find((search) => search.box?.field.element === box);
  if (offered) return offered as OpenSearch;
  const loose = page.looseFields.find((field) => field.element === box);
  const form = loose ? boxAround(page.view, loose, []) : page.forms.find(({ element }) => element === formOf(box));
  const judged = form && (judgeSensitivity(page, form) ?? judgeSearch(page, form, call.settings.postSearch));
  return judged && 'key' in judged && judged.box?.field.element === box ? (judged as OpenSearch) : undefined;
}

function focused(root: Document | ShadowRoot = document): Element | undefined {
  const active = root instanceof ShadowRoot ? root.activeElement : fromDocument(root, 'activeElement');
  return active?.shadowRoot ? (focused(active.shadowRoot) ?? active) : (active ?? undefined);
}

/** Brings the box into view and focuses it. Either may put another box in its place. */
async function open(stage: Stage, offer: Offer, search: SearchTarget): Promise<[Offer, OpenSearch]> {
  const { call } = stage;
  const { view } = offer.page;
  const box = search.box?.field.element;
  const opener = box && view.isShown(box) ? undefined : ((box && openerOf(view, box)) ?? search.opener);
  if (opener && !judgeLink(offer.page, opener, 'control')) {
    call.step('Opened the search');
    stage.act(() => click(opener));
    await stage.breathe();
  }
  for (const deadline = performance.now() + OPENING_MS; ; await pause(50)) {
    if (box && isConnected(box)) stage.act(() => (box.matches('[readonly]') ? click(box) : focus(box)));
    await stage.breathe();
    const now = await lookAgain(call);
    const active = focused();
    const found =
      (active && searchAt(call, now, active)) ??
      (now.searches.find(({ name }) => name === search.name) as OpenSearch | undefined);
    if (found?.box && !found.box.field.element.matches('[readonly]')) return [now, found];
    if (performance.now() > deadline)
      throw failed('effect_not_observed', 'The search was opened, but no search box appeared.');
  }
}

/** Older pages run a search from a link with no address, or from anything with a handler, that says "Search". */
function linkBeside(page: Page, box: Element): Element | undefined {
  return surroundings(box, 3)
    .flatMap((near) => within(near, 'a,[onclick]', 20))
    .find((element) => {
      const { wording, url } = page.link(element);
      const says = wording.some((text) => isExactly(text, 'search'));
      return says && !url && page.view.isShown(element) && !judgeLink(page, element, 'control');
    });
}

/** Tries the page's ways of running a search, from the mildest on, until one has an effect. */
async function run(stage: Stage, offer: Offer, search: OpenSearch, goal: Goal): Promise<Answer> {
  const { form, field, submitter } = search.box;
  const { guard } = stage;
  refuseIfInvalid(form.element, search.properties, submitter);
  const isCertain = submitter
    ? form.buttons.some((button) => button.element === submitter && button.submits)
    : requestOf(offer.page.view, form).action !== '';
  if (submitter) await submit(stage, form.element, submitter);
  else if (isCertain) await pressEnter(stage, field.element);
  let settled = await awaitResults(stage, goal, isCertain ? undefined : TYPING_PATIENCE_MS);
  const needsMore = (): boolean =>
    !isCertain &&
    !goal.isRepeat &&
    !guard.isInterrupted &&
    guard.submissions === 0 &&
    !settled.isLoading &&
    !hasNewResults(stage, settled.snapshot) &&
    settled.snapshot.results === stage.before.results;
  if (needsMore()) {
    await pressEnter(stage, field.element);
    settled = await awaitResults(stage, goal);
  }
  const link = needsMore() && !submitter && linkBeside(settled.snapshot.offer.page, field.element);
  if (link) {
    await submit(stage, form.element, link);
    settled = await awaitResults(stage, goal);
  }
  return showResults(stage, settled, goal);
}

export async function search(call: Call, input: unknown): Promise<Answer> {
  const start = await lookAgain(call);
  const target = start.searches.find(({ name }) => name === call.tool);
  if (!target) throw notOnThisPage('such search');
  const { query, ...others } = validate(targetSchema(target, Infinity), input);
  const values: Values = { ...others, query: String(query).replace(/[\r\n]+/g, ' ') };
  checkConstraints(target.properties, values);
  refuseIfChanged(call, start, target.box?.form.element);
  const destination = target.box && requestOf(start.page.view, target.box.form).url;
  if (destination && destination.pathname !== start.page.view.url.pathname) refuseIfUnsaved(call, start);

  refuseIfRedrawLoses(call, start, Boolean(target.box?.form.isForm));

  return Stage.run(call, start, async (stage) => {
    let [offer, current] = await open(stage, start, target);
    const original = current.properties;
    const rebind: Rebind = async () => {
      offer = await lookAgain(call);
      const found =
        searchAt(call, offer, current.box.field.element) ??
        offer.searches.find(({ name, box }) => name === call.tool && box);
      if (!found) return undefined;
      current = found as OpenSearch;
      return current.properties;
    };
    const isRepeat =
      original.every(({ name, field }) => !Object.hasOwn(values, name) || holds(field, values[name] ?? '')) &&
      stage.before.listing.items.length + Number(stage.before.listing.saysEmpty) > 0 &&
      call.tab.lastQuery === values.query;
    const goal: Goal = { query: String(values.query), isRepeat };
    const permit = (): void =>
      void (stage.guard.permit = {
        form: current.box.form.element,
        isOptedIn: target.posts || (current.posts && call.settings.postSearch),
        typed: goal.query,
      });
    try {
      permit();
      const filled = await fill(stage, rebind, original, values);
      if (!filled && isConnected(current.box.field.element) && !stage.guard.isInterrupted) {
        const verdict = offer.withheld.find(({ element }) => element === current.box.form.element);
        throw verdict ? withheld(verdict) : targetChanged();
      }
      refuseIfChanged(call, offer, current.box.form.element);
      permit();
      const answer = filled
        ? await run(stage, offer, current, goal)
        : await showResults(stage, await awaitResults(stage, goal), goal);
      call.tab.lastQuery = goal.query;
      return answer;
    } catch (error) {
      if (!call.tab.isLeaving) await restore(stage, rebind, original, Object.keys(values));
      throw error;
    }
  });
}
