import { listen } from '../../dom/node.js';
import { endpointOf, requestLog } from '../../dom/request-log.js';
import { MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import type { RefusalCode } from '../../model/refusals.js';
import type { Edits } from '../../safety/edits.js';
import type { Aim } from './aim.js';
import { Cause, type Source } from './cause.js';
import { isReadByGet, timesUnprompted } from './habits.js';
import type { Intent } from './intent.js';
import { tapKeeping } from './keeping.js';
import { fieldsOf, isTelling, mentionsValue, type Outgoing } from './outgoing.js';
import { tapRequests, UNWATCHED, type Admit, type Admitted, type Checkpoint } from './request-taps.js';
import { decide, REQUEST_RULES, type RequestFacts } from './rules.js';
import { StoppedRequests } from './stopped.js';
import { kindOf, unprompted, type Kind } from './traffic.js';
import { carriesDraft, followGestures, isInGesture } from './visitor.js';
import type { Watch } from './watch.js';

/** How long after a call, and after the last thing that had to be stopped, every request needs a reason. */
export const QUIET_MS = 10_000;
/** How long a control that the visitor has pressed may take to send, where the cause cannot be traced. */
const PRESS_MS = 2000;

/** What is known of who sends a request, at the moment when the page asks for it. */
interface Sender {
  traced: Source | undefined;
  likely: Source | undefined;
  /** Whether the running code listens to any gesture, even a click on blank space. */
  isInGesture: boolean;
}

const asAim = (source: Source | undefined): Aim | undefined => (source === 'visitor' ? undefined : source);

function isHintedSafe({ url }: Outgoing, { method }: Intent, aim: Aim | undefined): boolean {
  const signsOut = MARKUP.signOut.test(foldCode(url.pathname + url.search));
  return (
    method === 'get' && Boolean(aim?.waives?.(signsOut ? 'signs_out' : 'changes_state', 'destructive_or_financial'))
  );
}

/** A request of the site's own may hold a value as an id, so only a search's query is surely in it. */
function isOffTopic(request: Outgoing, intent: Intent, aim: Aim | undefined, typed: string[]): boolean {
  const values = typed.filter(isTelling);
  if (intent.method === 'socket' || values.some((value) => mentionsValue(request, value))) return false;
  if (aim?.use === 'search' && values.length > 0) return true;
  return !intent.isSameSite && !fieldsOf(request).some(([name]) => MARKUP.pageKey.test(name));
}

/** The half of the gate that decides on scripts' requests. A page has one, because it outlasts each call. */
export class RequestGate implements Checkpoint {
  readonly cause = new Cause();
  readonly #stopped = new StoppedRequests();
  /** The latest call's. */
  #watch: Watch | undefined;
  /** The aims since the guard began, each with its time. */
  #aims: { aim: Aim; at: number }[] = [];
  #isCalling = false;
  #isGuarded = false;
  #tapping: AbortController | undefined;
  #keeping: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly edits: Edits,
    private readonly lifetime: AbortSignal,
  ) {
    listen(lifetime, 'abort', () => this.#stand(), { once: true });
  }

  /** From now on, every request needs a reason. */
  open(watch: Watch): void {
    clearTimeout(this.#timer);
    this.#watch = watch;
    this.#isCalling = this.#isGuarded = true;
    requestLog().promptedUntil = Infinity;
    if (this.#tapping || this.lifetime.aborted) return;
    const { signal } = (this.#tapping = new AbortController());
    tapRequests(signal, this);
    this.cause.followTimers(signal);
    followGestures(this.cause, this.edits, signal);
  }

  noteAim(aim: Aim): void {
    this.#aims = [...this.#aims.filter(({ at }) => performance.now() - at < QUIET_MS), { aim, at: performance.now() }];
  }

  /** Until the quiet seconds are over, what follows from a learnt control keeps nothing in the browser. */
  guardKeeping(): void {
    if (this.#keeping) return;
    tapKeeping((this.#keeping = new AbortController()).signal, {
      isWatched: () => Boolean(this.cause.current?.isLearned),
      onStop: () => this.#watch?.stop({ code: 'changes_state', aim: this.cause.current }),
    });
  }

  /** The call has ended, and the quiet seconds begin. */
  close(): void {
    this.#isCalling = false;
    this.#awaitQuiet();
  }

  approach(): { admit: Admit; needsBody: boolean } {
    const sender = { traced: this.cause.traced, likely: this.cause.likely, isInGesture: isInGesture() };
    return {
      admit: (request, xhr) => this.#admit(request, sender, xhr),
      needsBody: sender.traced !== 'visitor' || !this.#stopped.isEmpty,
    };
  }

  #admit(request: Outgoing, sender: Sender, xhr?: XMLHttpRequest): Admitted | undefined {
    const watch = this.#watch;
    // The gate may have ended while the body was being read.
    if (!watch) return UNWATCHED;
    const carried = sender.traced === 'visitor' || !this.#isGuarded ? undefined : watch.carriedBy(request);
    const known = asAim(sender.traced) ?? carried;
    const suspected = known ?? asAim(sender.likely);
    // What was set before the visitor was asked is covered by their answer too.
    const isConfirmed = watch.aim()?.trust === 'confirmed' && (suspected ? watch.owns(suspected) : this.#isCalling);
    const aim = isConfirmed ? watch.aim() : (suspected ?? this.#leastTrusted());
    const kind = kindOf(request, aim, watch.typed(), carried !== undefined);
    const facts = this.#factsOf(kind, sender, aim, known, suspected);
    const decision = decide(REQUEST_RULES, facts) ?? 'pass';
    const source = facts.isVisitors ? 'visitor' : known;
    if (xhr && source) this.cause.adopt(xhr, source);
    if (decision !== 'pass') return this.#stop(kind, facts, decision, suspected);

    if (facts.isVisitors || facts.carriesDraft) this.#stopped.free(request);
    if (!this.#isGuarded) return UNWATCHED;
    if (request.method === 'socket') {
      const isAsking =
        suspected &&
        watch.owns(suspected) &&
        kind.isOwn &&
        !facts.saysHeartbeat &&
        !facts.isVisitors &&
        (known ?? !facts.isRoutine);
      // A reply to a write shows nothing of its outcome.
      return isAsking && !isConfirmed ? watch.traffic.add(kind) : UNWATCHED;
    }
    const isControlsOwn =
      facts.method === 'post' &&
      suspected &&
      !facts.isRoutine &&
      !facts.saysRefresh &&
      !facts.isVisitors &&
      !facts.carriesDraft;
    const owner = facts.saysRefresh ? undefined : (known ?? (isControlsOwn ? suspected : undefined));
    const resume = source && !kind.isPing ? () => this.cause.run(source, () => undefined) : undefined;
    return watch.traffic.add(owner && watch.owns(owner) ? kind : unprompted(request), resume);
  }

  #factsOf(
    kind: Kind,
    sender: Sender,
    aim: Aim | undefined,
    known: Aim | undefined,
    suspected: Aim | undefined,
  ): RequestFacts {
    const { request, intent, isPing } = kind;
    const watch = this.#watch as Watch;
    const isRetry = this.#stopped.has(request);
    const isRecent = (at = 0): boolean => at > this.cause.oursAt && performance.now() - at < PRESS_MS;
    const { lastUsed } = this.cause;
    const used = isRecent(lastUsed?.at) && lastUsed?.element.deref();
    // What was stopped is freed only by the control that it came from.
    const mayBeTheirs = isRetry
      ? Boolean(used && this.#stopped.cameFrom(request, used))
      : sender.isInGesture || isRecent(this.edits.lastPress()?.at);
    const times = timesUnprompted(request, intent);
    const hasRead = ({ isOwn, carriesValue, request: other }: Kind): boolean =>
      isOwn && carriesValue && endpointOf(other.method, other.url) !== endpointOf(request.method, request.url);
    return {
      ...intent,
      isGuarded: this.#isGuarded,
      use: aim?.use,
      trust: aim?.trust ?? 'unclear',
      isOurs: known !== undefined,
      isVisitors: sender.traced === 'visitor' || (!known && (sender.likely === 'visitor' || mayBeTheirs)),
      carriesDraft: intent.method !== 'get' && carriesDraft(request, this.edits),
      // What a page sends once as it starts is no habit, so that counts only where nothing points to us.
      isRoutine: times > 1 || (times > 0 && !suspected),
      isRetry: isRetry && !(suspected && aim?.trust === 'confirmed'),
      isUnread: Boolean(request.isUnread),
      isHintedRead: Boolean(
        watch.page.hints?.callsRead(intent.method === 'socket' ? 'socket' : request.method, request.url),
      ),
      isHintedSafe: isHintedSafe(request, intent, suspected),
      isPing,
      isOffTopic: isOffTopic(request, intent, aim, watch.typed()),
      readsElsewhere:
        intent.method === 'post' &&
        !intent.hasOperation &&
        times === 0 &&
        (isReadByGet(request.url) || (aim?.use === 'filter' && watch.traffic.exchanges.some(hasRead))),
    };
  }

  #stop({ request }: Kind, facts: RequestFacts, code: RefusalCode, aim: Aim | undefined): undefined {
    // Whatever the page does about the failure, such as setting a timer to try again, is ours too.
    if (aim && !facts.isPing) this.cause.run(aim, () => undefined);
    const isWrite = facts.isMutation || !/^(get|post|socket)$/.test(facts.method);
    // Analytics that is held back says nothing about the target.
    if (facts.isPing && !isWrite) return undefined;
    const suspects = aim ? [aim] : this.#aims.map((each) => each.aim);
    if (!facts.isRoutine && this.#stopped.add(request, aim, isWrite || facts.saysChange, suspects) && aim)
      this.#awaitQuiet();
    if (!this.#isGuarded || (facts.isRetry && !aim)) return undefined;
    // Where it is not known what a control is for, what it sends may be just that.
    const isItsDeed =
      aim?.trust === 'unclear' && aim.use !== 'link' && (facts.isSameSite || isWrite || facts.saysChange);
    this.#watch?.stop({ code, aim, isBeside: !isItsDeed, mayBeRead: !isWrite && !facts.saysPersonal });
    return undefined;
  }

  /** A request with no known cause may follow from any recent action. After the call, none vouches for it. */
  #leastTrusted(): Aim | undefined {
    const aims = this.#isCalling ? this.#aims.map(({ aim }) => aim) : [];
    return aims.findLast(({ trust, use }) => trust === 'unclear' && use !== 'link') ?? aims.at(-1);
  }

  #awaitQuiet(): void {
    clearTimeout(this.#timer);
    if (!this.#isCalling && this.#isGuarded) this.#timer = setTimeout(() => this.#stand(), QUIET_MS);
  }

  /** Only retries are stopped from here on, and with none to look out for, the page gets its own functions back. */
  #stand(): void {
    clearTimeout(this.#timer);
    this.#isGuarded = false;
    this.#aims = [];
    this.#keeping = void this.#keeping?.abort();
    requestLog().promptedUntil = 0;
    if (this.#stopped.isEmpty || this.lifetime.aborted) this.#watch = this.#tapping = void this.#tapping?.abort();
  }
}
