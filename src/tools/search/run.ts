import { expectHits, forgetHits } from '../../act/actions/hits.js';
import { awaitResults, isRepeat, showResults } from '../../act/actions/show-results.js';
import { Attempt } from '../../act/attempt.js';
import { type Call } from '../../act/call.js';
import { checkConstraints, fill, restore, targetChanged } from '../../act/fill/fill.js';
import { withReadBacks } from '../../act/fill/read-backs.js';
import type { Rebind } from '../../act/fill/rebind.js';
import { pressEnter, refuseIfInvalid, submit } from '../../act/fill/submit.js';
import { refuseIfChanged, refuseIfRedrawLoses, refuseIfUnsaved } from '../../act/fill/unsaved.js';
import type { Aim } from '../../act/gate/aim.js';
import { carries, textOfBody } from '../../act/gate/outgoing.js';
import { allHold } from '../../act/judge/is-found.js';
import { refuseIfStopped, Stage } from '../../act/stage.js';
import { repliesToRead } from '../../act/witness/replies.js';
import { lastSearchIn } from '../../act/witness/sight.js';
import { resultsDiffer } from '../../act/witness/snapshot.js';
import { snapshotOf } from '../../act/witness/take-snapshot.js';
import { blur, focus, focused } from '../../controls/keyboard.js';
import { click } from '../../controls/pointer.js';
import { boxAround, isDummy, requestOf } from '../../detect/forms.js';
import { openerOf } from '../../detect/openers.js';
import type { Page } from '../../detect/page.js';
import { attribute, isConnected, queryAll } from '../../dom/node.js';
import { pause } from '../../dom/pause.js';
import { isExactly } from '../../lexicon/match.js';
import { failed, type Answer } from '../../model/answer.js';
import type { Values } from '../../model/schema.js';
import type { Offer } from '../../offer/offer.js';
import { judgeSearch, type SearchTarget } from '../../offer/search/judge-search.js';
import { boxNameOf } from '../../offer/search/name-searches.js';
import { judgeSensitivity } from '../../safety/form-rules.js';
import { judgeLink } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
import { formOf } from '../../tree/forms.js';
import { surroundings, within } from '../../tree/structure.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import type { Binding, Runner } from '../tool.js';
import { searchSchema } from './schema.js';

type OpenSearch = SearchTarget & Required<Pick<SearchTarget, 'box'>>;

const OPENING_MS = 2000;
const FOCUSING_MS = 10;
/** How long a box is given to react to typing, before Enter is tried. */
const TYPING_PATIENCE_MS = 900;
const BLUR_PATIENCE_MS = 400;

/** The search that a given box belongs to, even where a twin stands for it in the offer. */
function searchAt(call: Call, { page, searches }: Offer, box: Element): OpenSearch | undefined {
  const offered = searches.find((search) => search.box?.field.element === box);
  if (offered) return offered as OpenSearch;
  const loose = page.looseFields.find((field) => field.element === box);
  const form = loose ? boxAround(page.tree, loose, []) : page.forms.find(({ element }) => element === formOf(box));
  const judged = form && (judgeSensitivity(page, form) ?? judgeSearch(page, form, call.settings.postSearch));
  return judged && 'key' in judged && judged.box?.field.element === box ? (judged as OpenSearch) : undefined;
}

/** Until its box is at hand, nothing is known of a search but its opener. */
function aimOf({ settings }: Call, { key, label, box, posts, isClear, isVouched }: SearchTarget): Aim {
  return {
    key: `search ${key}`,
    label: label || 'Search',
    use: 'search',
    trust: isVouched ? 'vouched' : isClear ? 'clear' : 'unclear',
    form: box?.form.element,
    mayPost: posts && settings.postSearch,
  };
}

/** A box with no name sends nothing itself. It is there to choose a suggestion, which fills a hidden field. */
function isQueryUnsent({ gate }: Stage, { box: { form, field } }: OpenSearch, text: string): boolean {
  const hasEmptyField = queryAll<HTMLInputElement>(form.element, 'input[type=hidden i][name]').some(
    ({ value }) => !value,
  );
  const sent = [
    ...gate.held.map(({ url, body }) => ({ url, body: textOfBody(body) })),
    ...gate.traffic.exchanges.filter(({ isOwn, intent }) => isOwn && !intent.saysSuggest).map(({ request }) => request),
  ];
  return (
    text !== '' &&
    !attribute(field.element, 'name') &&
    hasEmptyField &&
    sent.length > 0 &&
    !sent.some((request) => carries(request, text))
  );
}

/** Brings the box into view and focuses it. Either may put another box in its place. */
async function open(stage: Stage, offer: Offer, search: SearchTarget): Promise<[Offer, OpenSearch]> {
  const { call } = stage;
  const { tree } = offer.page;
  const box = search.box?.field.element;
  const opener = box && tree.isShown(box) ? undefined : ((box && openerOf(tree, box)) ?? search.opener);
  if (opener && !judgeLink(offer.page, opener, 'control')) {
    call.step('Opened the search');
    stage.act(() => click(opener));
    await stage.breathe();
  }
  for (const deadline = performance.now() + OPENING_MS; ; await pause(50)) {
    if (box && isConnected(box)) stage.act(() => (box.matches('[readonly]') ? click(box) : focus(box)));
    await stage.breathe(opener ? undefined : FOCUSING_MS);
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
      return says && !url && page.tree.isShown(element) && !judgeLink(page, element, 'control');
    });
}

/** Whether its markup says how it is sent. Then any popup only suggests queries. */
function isSurelySent({ tree }: Page, { box: { form, submitter } }: OpenSearch): boolean {
  return submitter
    ? form.buttons.some((button) => button.element === submitter && button.submits)
    : requestOf(tree, form).action !== '';
}

/** Tries the page's ways of running a search, from the mildest on, until one has an effect. */
async function send(attempt: Attempt, offer: Offer, search: OpenSearch, text: string): Promise<Answer> {
  const { stage } = attempt;
  const { form, field } = search.box;
  const submitter =
    search.box.submitter && !isDummy(offer.page.tree, search.box.submitter) ? search.box.submitter : undefined;
  const { gate } = stage;
  refuseIfInvalid(form.element, search.properties, submitter);
  const isCertain = submitter === search.box.submitter && isSurelySent(offer.page, search);
  if (submitter) await submit(stage, form.element, submitter);
  else if (isCertain) await pressEnter(stage, field.element);
  let settled = await awaitResults(attempt, isCertain ? undefined : TYPING_PATIENCE_MS);
  const hasHits = (): boolean => settled.snapshot.offer.page.list?.popup !== undefined;
  // A popup may say that it has nothing while it still waits for the typing to end.
  if (hasHits() && settled.snapshot.listing.items.length === 0)
    settled = await stage.settle({ isMet: ({ listing }) => listing.items.length > 0, patience: TYPING_PATIENCE_MS });
  const needsMore = (): boolean =>
    !isCertain &&
    !hasHits() &&
    !isRepeat(attempt) &&
    !stage.isInterrupted &&
    gate.submissions === 0 &&
    !settled.isLoading &&
    !repliesToRead(
      gate.traffic.exchanges.filter(({ carriesValue, intent }) => carriesValue && !intent.saysSuggest),
    ).some(({ status }) => !(Number(status) < 400)) &&
    !(resultsDiffer(stage.before, settled.snapshot) && attempt.holds(settled.snapshot));
  if (needsMore()) {
    await pressEnter(stage, field.element);
    settled = await awaitResults(attempt);
  }
  if (needsMore() && focused() === field.element) {
    stage.act(() => blur(field.element));
    settled = await awaitResults(attempt, BLUR_PATIENCE_MS);
  }
  const link = needsMore() && !submitter && linkBeside(settled.snapshot.offer.page, field.element);
  if (link) {
    await submit(stage, form.element, link);
    settled = await awaitResults(attempt);
  }
  if (
    isQueryUnsent(stage, search, text) &&
    (gate.held.length > 0 || !allHold(attempt.evidence(settled.snapshot).after, text))
  )
    throw failed('effect_not_observed', 'The page did not apply the value of query.', { field: 'query' });
  return showResults(attempt, settled);
}

interface Bound extends Binding {
  start: Offer;
  target: SearchTarget;
}

async function bind(call: Call): Promise<Bound> {
  const start = await lookAgain(call);
  const target = start.searches.find(({ name }) => name === call.tool);
  if (!target) throw notOnThisPage('such search');
  return { start, target, inputSchema: searchSchema(target, Infinity) };
}

async function run(call: Call, { query, ...others }: Values, { start, target }: Bound): Promise<Answer> {
  const values: Values = { ...others, query: String(query).replace(/[\r\n]+/g, ' ') };
  checkConstraints(target.properties, values);
  refuseIfStopped(call, aimOf(call, target));
  refuseIfChanged(call, start, target.box?.form.element);
  const destination = target.box && requestOf(start.page.tree, target.box.form).url;
  if (destination && destination.pathname !== start.page.tree.url.pathname) refuseIfUnsaved(call, start);

  refuseIfRedrawLoses(call, start, Boolean(target.box?.form.isForm));

  return Stage.run(call, start, async (stage) => {
    const text = String(values.query);
    const ask = { to: 'search', query: text } as const;
    let attempt = new Attempt(stage, ask);
    stage.aimAt(aimOf(call, target));
    let [offer, current] = await open(stage, start, target);
    // A box may have a view of its own. That the list has given way to it is no answer to the query.
    if (start.page.list && !offer.page.tree.isShown(start.page.list.container)) {
      stage.before = await snapshotOf(call, offer);
      attempt = new Attempt(stage, ask);
    }
    const original = withReadBacks(call, current.properties);
    const rebind: Rebind = async () => {
      offer = await lookAgain(call);
      const found =
        searchAt(call, offer, current.box.field.element) ??
        offer.searches.find(({ name, box }) => name === call.tool && box);
      if (!found) return undefined;
      current = found as OpenSearch;
      return withReadBacks(call, current.properties);
    };
    forgetHits(call);
    const stopWatching = isSurelySent(offer.page, current)
      ? undefined
      : expectHits(stage, offer.page, current.box.field.element, text);
    const aim = (): void =>
      stage.aimAt({ ...aimOf(call, target.isVouched ? target : current), form: current.box.form.element });
    try {
      aim();
      const filled = await fill(stage, rebind, original, values);
      if (!filled && isConnected(current.box.field.element) && !stage.isInterrupted) {
        const verdict = offer.withheld.find(({ element }) => element === current.box.form.element);
        throw verdict ? withheld(verdict) : targetChanged();
      }
      refuseIfChanged(call, offer, current.box.form.element);
      aim();
      const answer = filled
        ? await send(attempt, offer, current, text)
        : await showResults(attempt, await awaitResults(attempt));
      if (answer.status !== 'succeeded') return answer;
      lastSearchIn(call).query = text;
      const box = target.name === 'search' && boxNameOf(start, target);
      return box && !answer.message ? { ...answer, message: `This used ${box}.` } : answer;
    } catch (error) {
      if (!call.tab.isLeaving) await restore(stage, rebind, original, Object.keys(values));
      throw error;
    } finally {
      stopWatching?.();
    }
  });
}

export const runner: Runner<Values, Bound> = { bind, run };
