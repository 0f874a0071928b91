import { mentions } from '../lexicon/match.js';
import { EarlyAnswer, refused } from '../model/answer.js';
import type { Waiver } from '../model/hint.js';
import { REFUSALS, type RefusalCode } from '../model/refusals.js';
import type { SideEffect } from '../model/risk.js';

/** Why something is not offered. */
export interface Verdict {
  code: RefusalCode;
  sideEffect: SideEffect;
  /** The id of the rule that decided, where one did. */
  rule?: string;
  /** Says more than the code's own message does. */
  message?: string;
}

export interface Withheld extends Verdict {
  label: string;
  element?: Element;
}

/** A reason to withhold: the first rule of a list that applies decides. */
export interface Rule<Subject> {
  id: string;
  /** Its reason, as one of those that agents and owners are told. */
  code: RefusalCode;
  /** The side effect that the subject may have, if the rule applies. */
  evaluate(subject: Subject): SideEffect | false | undefined;
}

export function firstVerdict<Subject>(rules: Rule<Subject>[], subject: Subject, waives?: Waiver): Verdict | undefined {
  for (const rule of rules) {
    const sideEffect = rule.evaluate(subject);
    if (sideEffect && !waives?.(rule.code, sideEffect)) return { rule: rule.id, code: rule.code, sideEffect };
  }
  return undefined;
}

/** What the wording of a button or field says that it does. The worst reading wins. */
export function effectOfWording(wording: string[]): SideEffect | undefined {
  const says = (...concepts: Parameters<typeof mentions>[1][]): boolean =>
    wording.some((text) => mentions(text.slice(0, 120), ...concepts));
  if (says('destroy', 'spend')) return 'destructive_or_financial';
  if (says('collect', 'react', 'signOut')) return says('change') ? 'persistent' : 'reversible_account';
  return says('change', 'commit', 'manage') ? 'persistent' : undefined;
}

export const withheld = ({ code, message }: Verdict): EarlyAnswer => refused('withheld', message ?? REFUSALS[code]);
