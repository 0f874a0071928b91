import { parseAddress } from '../../dom/address.js';
import type { Aim } from './aim.js';
import { intentOf, type Intent } from './intent.js';
import type { Outgoing } from './outgoing.js';
import type { Admitted, Progress } from './request-taps.js';

/** One request of the page's, and how it has gone so far. */
export interface Exchange extends Progress {
  request: Outgoing;
  intent: Intent;
  /** Whether it belongs to our action. Analytics never does, even where we caused it. */
  isOwn: boolean;
  isPing: boolean;
  carriesValue: boolean;
}

export type Kind = Omit<Exchange, keyof Progress>;

/** A finished request as the browser's timeline has it, which knows neither its method nor its body. */
export function timedRequest(entry: PerformanceEntry): [Outgoing, Progress] | undefined {
  const { name, initiatorType, responseStatus, decodedBodySize } = entry as PerformanceResourceTiming;
  const url = /fetch|xmlhttp/.test(initiatorType) ? parseAddress(name) : undefined;
  // Another origin may keep its status to itself.
  const status = responseStatus || (responseStatus === 0 && url?.origin === location.origin && 'cut');
  return url && status
    ? [
        { method: 'get', url, body: '', isBeacon: false },
        { status, isRead: decodedBodySize > 0 },
      ]
    : undefined;
}

/** A request that follows from no action of ours. */
export function unprompted(request: Outgoing): Kind {
  const intent = intentOf(request);
  return { request, intent, isOwn: false, isPing: intent.saysMeasure || request.isBeacon, carriesValue: false };
}

/** A request as it counts if it follows from an action. `typed` are the texts that the call has set. */
export function kindOf(request: Outgoing, aim: Aim | undefined, typed: string[], carriesValue: boolean): Kind {
  const judged = request.method === 'get' ? (aim?.address?.pathname.replace(/\.html?$/, '').split('/') ?? []) : [];
  const intent = intentOf(request, [...typed, ...judged.filter(Boolean)]);
  const isConfirmed = aim?.trust === 'confirmed';
  // A site may have tracking numbers or metrics of its own to search.
  const isSearch = intent.saysRead && carriesValue && !request.isBeacon;
  const isNamed = intent.saysMeasure && !isSearch && !(isConfirmed && carriesValue && intent.isSameSite);
  // On the site itself, a beacon that holds our value or a command may well be a write.
  const isBareBeacon = request.isBeacon && !intent.saysChange && !(intent.isSameSite && carriesValue);
  const isOthersPost =
    isConfirmed && !intent.isSameSite && intent.method === 'post' && !carriesValue && !intent.saysChange;
  const isPing = isNamed || isBareBeacon || isOthersPost;
  return { request, intent, isOwn: !isPing && !request.isBeacon, isPing, carriesValue };
}

/** The requests that the page has sent while we watched. */
export class Traffic {
  readonly #exchanges: Exchange[] = [];
  #lastAt = 0;

  get exchanges(): readonly Readonly<Exchange>[] {
    return this.#exchanges;
  }

  /** When a request that is no ping last made progress. */
  get lastAt(): number {
    return this.#lastAt;
  }

  add(kind: Kind, onProgress?: () => void): Admitted {
    const exchange: Exchange = { ...kind, status: 'open' };
    this.#exchanges.push(exchange);
    return {
      report: (progress) => {
        Object.assign(exchange, progress);
        if (!exchange.isPing) this.#lastAt = performance.now();
        onProgress?.();
      },
    };
  }
}
