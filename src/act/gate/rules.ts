// Every reason for which the gate stops something that our action caused. The first rule that objects decides.
import type { RefusalCode } from '../../model/refusals.js';
import type { Trust } from './aim.js';
import type { Intent } from './intent.js';

/** A `fetch`, `XMLHttpRequest` or beacon. */
export interface RequestFacts extends Intent {
  trust: Trust;
  carriesValue: boolean;
  /** Whether it is a GET for a target whose words a hint overrules. */
  isHintedSafe: boolean;
  /** Whether it only reports on the visit. */
  isPing: boolean;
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

export interface GateRule<Facts> {
  id: string;
  objection(facts: Facts): RefusalCode | false | undefined;
}

export const REQUEST_RULES: GateRule<RequestFacts>[] = [
  { id: 'writing-method', objection: ({ method }) => /^(put|patch|delete)$/.test(method) && 'not_get' },
  { id: 'graphql-mutation', objection: ({ isMutation }) => isMutation && 'changes_state' },
  {
    // Words are a guess, which the owner may overrule. A method or a mutation is a fact.
    id: 'changing-words',
    objection: ({ saysChange, trust, isHintedSafe, isPing, isSameSite }) =>
      saysChange && trust !== 'vouched' && !isHintedSafe && (isSameSite || !isPing) && 'changes_state',
  },
  {
    id: 'unclear-post',
    objection: ({ method, trust, saysRead, isSameSite }) =>
      method !== 'get' && trust === 'unclear' && !saysRead && isSameSite && 'not_get',
  },
  {
    // A site's forms and data may be hosted by another company.
    id: 'unclear-post-elsewhere',
    objection: ({ method, trust, saysRead, isSameSite, carriesValue, isPing }) =>
      method !== 'get' && trust === 'unclear' && !saysRead && !isSameSite && carriesValue && !isPing && 'not_get',
  },
];

export const LOAD_RULES: GateRule<LoadFacts>[] = [
  { id: 'second-submission', objection: ({ isSecondSubmission }) => isSecondSubmission && 'not_get' },
  { id: 'uncalled-for-form', objection: ({ isUncalledFor }) => isUncalledFor && 'changes_state' },
  { id: 'download', objection: ({ isDownload }) => isDownload && 'download' },
  { id: 'posting-form', objection: ({ isPost, isOptedIn }) => isPost && !isOptedIn && 'not_get' },
  { id: 'personal-form', objection: ({ isOthersDetails }) => isOthersDetails && 'no_evidence' },
  { id: 'unsafe-address', objection: ({ againstAddress, isOptedIn }) => !isOptedIn && againstAddress },
];

export function firstObjection<Facts>(rules: GateRule<Facts>[], facts: Facts): RefusalCode | undefined {
  return rules.map((rule) => rule.objection(facts)).find(Boolean) || undefined;
}
