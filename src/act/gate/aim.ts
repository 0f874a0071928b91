import type { Waiver } from '../../model/hint.js';

/**
 * How far a target is trusted. `unclear` may be anything. `clear` is plainly a search, filter or pager. The owner has
 * said that a `vouched` one only reads. A `confirmed` one is a write that the visitor has just allowed.
 */
export type Trust = 'unclear' | 'clear' | 'vouched' | 'confirmed';

/** What a call is acting on. The gate judges all that the action causes by this. */
export interface Aim {
  /** Finds the same target again, on a later call. */
  key: string;
  label: string;
  /** A `press` is on a row, a tab or the like. A `form` is one that is being filled in. */
  use: 'search' | 'filter' | 'page' | 'link' | 'press' | 'form';
  trust: Trust;
  /** What is pressed or set. What was stopped there is freed when the visitor uses it themselves. */
  controls?: Element[];
  /** The form that the call may submit. */
  form?: Element;
  /** Whether the settings let that form go by POST. */
  mayPost?: boolean;
  /** The address that a link shows, which has been judged. Its router may ask for data under the same words. */
  address?: URL;
  /** What the owner's hint on it overrules. */
  waives?: Waiver;
  /** The events that the browser itself sends because of the action. */
  echoes?: string[];
  /** Whether only the learnt file speaks for it. It may then change nothing in the browser either. */
  isLearned?: boolean;
  /** Whether no form at all may be submitted. */
  neverSubmits?: boolean;
}
