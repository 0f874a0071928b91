// The end of every action that reads: have it judged, in place or on the next page, and answer.
import { currentAddress, withoutFragment } from '../dom/address.js';
import { EarlyAnswer, type Answer } from '../model/answer.js';
import { wantsResults, type Ask, type Trace } from '../model/ask.js';
import type { Offer } from '../offer/offer.js';
import { crossLoad } from './ahead/cross-load.js';
import { noteUnaddressed, rememberSideLists } from './answers.js';
import type { Load } from './gate/loads.js';
import { mentionsValue, textOfBody } from './gate/outgoing.js';
import { hasNewRows, resultsChanged, type Evidence, type Sight } from './judge/evidence.js';
import { isShell } from './judge/is-shown.js';
import { unlessFailed, type Outcome, type Reply } from './judge/outcome.js';
import { judge } from './judge/postcondition.js';
import type { Shown, Stage } from './stage.js';
import { pending, readerFor } from './witness/pending.js';
import { repliesToRead } from './witness/replies.js';
import type { Settled } from './witness/settle.js';
import { sightOf, traceOf } from './witness/sight.js';
import type { Snapshot } from './witness/snapshot.js';
import { valuesAfter } from './witness/values.js';

const MOST_UNSEARCHED = 10;

/** Builds the answer from the page on which the action has succeeded. */
export type Answerer<Given = Answer> = (now: Snapshot, extras: Partial<Answer>, evidence: Evidence) => Promise<Given>;

/** One action under way, with what it asks for. Make it before the first move, which changes the page that it notes. */
export class Attempt {
  readonly before: Trace;

  /** `url` is where a link leads. */
  constructor(
    readonly stage: Stage,
    public ask: Ask,
    readonly url?: URL,
  ) {
    const { call, before } = stage;
    const trace = traceOf(sightOf(call, before, ask, { where: 'in place' }));
    const { unsearched = [] } = call.memory.get();
    this.before = { ...trace, unsearched };
    if (!wantsResults(ask)) return;
    rememberSideLists(call, before.offer.page);
    if (ask.to === 'turn' && !trace.query)
      call.memory.update({ unsearched: [trace.results, ...unsearched].slice(0, MOST_UNSEARCHED) });
  }

  replies(): Reply[] {
    const { exchanges } = this.stage.gate.traffic;
    if (this.ask.to !== 'open') return repliesToRead(exchanges, this.ask.to === 'search' ? this.ask.query : undefined);
    // Where a router has asked for the link's own address, that request alone decides.
    const target = withoutFragment(this.url ?? currentAddress());
    const direct = exchanges.filter(({ request }) => withoutFragment(request.url) === target);
    const isProof = direct.length > 0;
    return repliesToRead(isProof ? direct : exchanges).map((reply) => ({ ...reply, isProof }));
  }

  #seen: { snapshot: Snapshot; ask: Ask; sight: Sight } | undefined;

  /** What speaks for and against it on the live page. */
  evidence(snapshot: Snapshot, isLoading = false): Evidence {
    const { stage, ask, before } = this;
    const wasRedirected =
      snapshot.offer.page.tree.url.pathname !== (this.url ?? stage.before.offer.page.tree.url).pathname;
    // The wait asks again and again about a page that has not changed.
    if (this.#seen?.snapshot !== snapshot || this.#seen.ask !== ask)
      this.#seen = { snapshot, ask, sight: sightOf(stage.call, snapshot, ask, { where: 'in place', wasRedirected }) };
    return { ask, before, after: { ...this.#seen.sight, isLoading }, replies: this.replies() };
  }

  holds(snapshot: Snapshot): boolean {
    return verdictOn(this.evidence(snapshot)).status === 'succeeded';
  }

  /** Follows a held load, which is judged by the same postcondition: ahead where that is allowed, and else on arrival. */
  cross(load: Load, answer: Answerer<Answer | undefined>, onward?: (offer: Offer) => URL | undefined): Promise<Answer> {
    const { stage, ask, before } = this;
    const request = { url: load.url, body: textOfBody(load.body) };
    const wasSent =
      ask.to !== 'search' ||
      !ask.query.trim() ||
      load.isApproximate ||
      mentionsValue(request, ask.query) ||
      mentionsValue({ ...request, body: load.url.pathname }, ask.query);
    return crossLoad(stage, load, { ask, before, wasSent }, onward, (there, status, url) => {
      const wasRedirected = there.offer.page.tree.url.pathname !== url.pathname;
      const after = sightOf(stage.call, there, ask, { where: 'ahead', wasRedirected });
      const evidence = { ask, before, after, replies: [{ status, isLoad: true, isProof: wasSent }] };
      const { status: verdict, ...extras } = unlessFailed(verdictOn(evidence));
      return verdict === 'pending'
        ? undefined
        : answer(there, { ...extras, ...valuesAfter(stage.call, there.offer, ask, before) }, evidence);
    });
  }

  /** Answers from the live page. A failure says which values stayed applied. */
  async conclude({ snapshot, isLoading }: Settled, answer: Answerer): Promise<Answer> {
    const { stage, ask, before } = this;
    const { call } = stage;
    const evidence = this.evidence(snapshot, isLoading);
    const outcome = verdictOn(evidence);
    stage.stopIfAnyStopped(whatCame(evidence, outcome));
    if (snapshot.offer.closed)
      return { status: 'succeeded', message: 'The page changed to one on which the site offers nothing.' };
    if (wantsResults(ask) && resultsChanged(evidence) && evidence.after.address === before.address)
      noteUnaddressed(call, snapshot.offer.page);
    const values = valuesAfter(call, snapshot.offer, ask, before, !outcome.isError);
    if (outcome.isError) throw new EarlyAnswer({ ...outcome, ...values });
    if (outcome.status === 'succeeded') return answer(snapshot, { ...outcome, ...values }, evidence);
    call.tab.pending = { ask, before, replies: () => this.replies(), isAwaiting: () => stage.isAwaiting };
    return pending(call, readerFor(ask), 'The page is still loading.');
  }
}

const verdictOn = ({ ask, before, after, replies }: Evidence): Outcome => judge(ask, before, after, replies);

/** For the gate: whether the page could do without a request that was stopped. */
function whatCame(evidence: Evidence, { status }: Outcome): Shown {
  const { ask, before, after } = evidence;
  if (wantsResults(ask) && hasNewRows(evidence)) return 'fresh';
  const hasChanged = resultsChanged(evidence) || (after.words !== before.words && status === 'succeeded');
  if (!wantsResults(ask) && status === 'succeeded' && (hasChanged || (ask.to === 'open' && ask.by === 'here')))
    return ask.to === 'open' && isShell(after) ? 'restated' : 'fresh';
  return hasChanged ? 'restated' : 'none';
}
