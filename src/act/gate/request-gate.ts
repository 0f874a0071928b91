import { MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import type { Aim } from './aim.js';
import { intentOf, type Intent } from './intent.js';
import type { Outgoing } from './outgoing.js';
import type { Admitted, Checkpoint } from './request-taps.js';
import { firstObjection, REQUEST_RULES } from './rules.js';
import { timedRequest, Traffic, unprompted, type Kind } from './traffic.js';
import { isInGesture } from './visitor.js';
import type { Watch } from './watch.js';

/** A request that was not seen to leave is put down to code of ours that ran this shortly before. */
const UNSEEN_MS = 50;

function isHintedSafe({ url }: Outgoing, { method }: Intent, { waives }: Aim): boolean {
  const signsOut = MARKUP.signOut.test(foldCode(url.pathname + url.search));
  return method === 'get' && Boolean(waives?.(signsOut ? 'signs_out' : 'changes_state', 'destructive_or_financial'));
}

/** The half of the gate that decides on scripts' requests. */
export class RequestGate implements Checkpoint {
  readonly traffic = new Traffic();

  constructor(private readonly watch: Watch) {}

  cause(): Aim | undefined {
    return this.watch.cause.current;
  }

  admit(request: Outgoing, cause: Aim | undefined, sender?: XMLHttpRequest): Admitted | undefined {
    const carried = !cause && isInGesture() ? undefined : this.watch.carriedBy(request);
    const source = cause ?? carried;
    if (!source) return this.traffic.add(unprompted(request));
    // What was set before the visitor was asked is covered by their answer too.
    const aim = this.watch.aim()?.trust === 'confirmed' ? (this.watch.aim() as Aim) : source;
    const kind = this.#kindOf(request, aim, carried !== undefined);
    const facts = { ...kind.intent, ...kind, trust: aim.trust, isHintedSafe: isHintedSafe(request, kind.intent, aim) };
    const objection = aim.trust === 'confirmed' ? undefined : firstObjection(REQUEST_RULES, facts);
    if (objection) {
      const isPlain = /^(get|post)$/.test(facts.method) && !facts.isMutation;
      // Analytics that is held back says nothing about the target, so the call goes on.
      if (!(isPlain && kind.isPing)) this.watch.stop(objection, aim, isPlain && aim.isLink && !facts.saysChange);
      return undefined;
    }
    if (kind.isPing) return this.traffic.add(kind);
    if (sender) this.watch.cause.adopt(sender, aim);
    return this.traffic.add(kind, () => this.watch.cause.run(aim, () => undefined));
  }

  /** A `fetch` that the page kept from before the call passes unseen. The browser's timeline tells how it ended. */
  observeUnseen(signal: AbortSignal): void {
    const began = performance.now();
    const observer = new PerformanceObserver((list) => {
      for (const entry of list.getEntries().filter(({ startTime }) => startTime >= began)) {
        const [request, progress] = timedRequest(entry) ?? [];
        const isSeen = this.traffic.exchanges.some((each) => each.request.url.href === entry.name);
        if (!request || !progress || isSeen) continue;
        const carried = this.watch.carriedBy(request);
        const aim = carried ?? this.watch.cause.at(entry.startTime, UNSEEN_MS);
        if (aim) this.traffic.add(this.#kindOf(request, aim, carried !== undefined)).report(progress);
      }
    });
    observer.observe({ type: 'resource' });
    signal.addEventListener('abort', () => observer.disconnect());
  }

  #kindOf(request: Outgoing, aim: Aim, carriesValue: boolean): Kind {
    const judged = request.method === 'get' ? (aim.address?.pathname.replace(/\.html?$/, '').split('/') ?? []) : [];
    const intent = intentOf(request, [...this.watch.typed(), ...judged.filter(Boolean)]);
    const isNamed = intent.saysMeasure && !(aim.trust === 'confirmed' && carriesValue && intent.isSameSite);
    // On the site itself, a beacon that holds our value or a command may well be a write.
    const isBareBeacon = request.isBeacon && !intent.saysChange && !(intent.isSameSite && carriesValue);
    const isOthersPost =
      !intent.isSameSite && intent.method === 'post' && !carriesValue && !intent.saysRead && !intent.saysChange;
    const isPing = isNamed || isBareBeacon || isOthersPost;
    return { request, intent, isOwn: !isPing && !request.isBeacon, isPing, carriesValue };
  }
}
