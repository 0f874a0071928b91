// Every reason for which the gate lets something leave, or stops it. The first rule that applies decides.
import type { RefusalCode } from '../../model/refusals.js';
import type { Aim, Trust } from './aim.js';
import type { Intent } from './intent.js';

/** A `fetch`, `XMLHttpRequest`, beacon or WebSocket message. */
export interface RequestFacts extends Intent {
  /** False once ten quiet seconds have passed since the last call that acted. */
  isGuarded: boolean;
  /** What it is put down to. With no known cause, that is the least trusted action of that time. */
  use: Aim['use'] | undefined;
  trust: Trust;
  /** Whether it surely follows from our action, or holds a value that we set. */
  isOurs: boolean;
  isVisitors: boolean;
  carriesDraft: boolean;
  /** Whether the page was already sending the like with no prompt. */
  isRoutine: boolean;
  isRetry: boolean;
  isUnread: boolean;
  isHintedRead: boolean;
  /** Whether it is a GET for a target whose words a hint overrules. */
  isHintedSafe: boolean;
  /** Whether it only reports on the visit. */
  isPing: boolean;
  /** Whether it lacks the query, value or page number that the control's own request would hold. */
  isOffTopic: boolean;
  /** Whether the page reads that URL, or has read these results, by another request. */
  readsElsewhere: boolean;
}

/** A page load or a form's submission. */
export interface LoadFacts {
  isPost: boolean;
  /** Whether an opt-in or the `post-search` setting covers it. */
  isOptedIn: boolean;
  isSecondSubmission: boolean;
  /** Whether it is a form, and the action is of a kind that submits none. */
  isUncalledFor: boolean;
  /** Whether it is a form that the call is not about, and asks for personal details. */
  isOthersDetails: boolean;
  isDownload: boolean;
  /** What the scan's own rules have against its address. */
  againstAddress: RefusalCode | undefined;
}

export type Decision = 'pass' | RefusalCode;

export interface GateRule<Facts, Decided = RefusalCode> {
  id: string;
  decide(facts: Facts): Decided | false | undefined;
}

export const REQUEST_RULES: GateRule<RequestFacts, Decision>[] = [
  { id: 'visitors-gesture', decide: (it) => it.isVisitors && 'pass' },
  { id: 'visitors-text', decide: (it) => it.carriesDraft && !it.isOurs && 'pass' },
  { id: 'heartbeat', decide: (it) => it.saysHeartbeat && (!it.isOurs || it.method === 'socket') && 'pass' },
  // Stopping it would sign the visitor out.
  { id: 'session-refresh', decide: (it) => it.saysRefresh && !it.saysChange && !it.saysRecord && 'pass' },
  { id: 'retry', decide: (it) => it.isRetry && 'not_get' },
  { id: 'no-recent-call', decide: (it) => !it.isGuarded && 'pass' },
  { id: 'confirmed', decide: (it) => it.trust === 'confirmed' && 'pass' },
  { id: 'routine', decide: (it) => it.isRoutine && !it.isOurs && 'pass' },
  { id: 'graphql-mutation', decide: (it) => it.isMutation && 'changes_state' },
  { id: 'reads-hint', decide: (it) => it.isHintedRead && 'pass' },
  { id: 'writing-method', decide: (it) => !/^(get|post|socket)$/.test(it.method) && 'not_get' },
  // Words are a guess, which the owner may overrule. A method or a mutation is a fact.
  { id: 'vouched-for', decide: (it) => ((it.trust === 'vouched' && !it.isPing) || it.isHintedSafe) && 'pass' },
  {
    id: 'changing-words',
    decide: (it) => it.saysChange && !(it.isPing && it.method === 'get' && !it.isSameSite) && 'changes_state',
  },
  { id: 'get', decide: (it) => it.method === 'get' && 'pass' },
  { id: 'personal-words', decide: (it) => it.saysPersonal && 'setting' },
  { id: 'analytics', decide: (it) => it.isPing && 'not_get' },
  { id: 'named-read', decide: (it) => it.saysRead && 'pass' },
  { id: 'unread-body', decide: (it) => it.isUnread && 'not_get' },
  { id: 'one-record', decide: (it) => it.saysRecord && 'not_get' },
  { id: 'not-the-read', decide: (it) => (it.isOffTopic || it.readsElsewhere) && 'not_get' },
  { id: 'controls-own', decide: (it) => it.trust === 'clear' && 'pass' },
  {
    id: 'links-own',
    decide: (it) => it.use === 'link' && it.method === 'socket' && (!it.hasOperation || it.saysNavigate) && 'pass',
  },
  { id: 'unexplained', decide: () => 'not_get' },
];

export const LOAD_RULES: GateRule<LoadFacts>[] = [
  { id: 'second-submission', decide: ({ isSecondSubmission }) => isSecondSubmission && 'not_get' },
  { id: 'uncalled-for-form', decide: ({ isUncalledFor }) => isUncalledFor && 'changes_state' },
  { id: 'download', decide: ({ isDownload }) => isDownload && 'download' },
  { id: 'posting-form', decide: ({ isPost, isOptedIn }) => isPost && !isOptedIn && 'not_get' },
  { id: 'personal-form', decide: ({ isOthersDetails }) => isOthersDetails && 'no_evidence' },
  { id: 'unsafe-address', decide: ({ againstAddress, isOptedIn }) => !isOptedIn && againstAddress },
];

export function decide<Facts, Decided>(rules: GateRule<Facts, Decided>[], facts: Facts): Decided | undefined {
  return rules.map((rule) => rule.decide(facts)).find(Boolean) || undefined;
}
