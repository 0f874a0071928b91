import type { ErrorCode, Status } from '../../model/answer.js';

export type Availability = 'available' | 'site_closed' | 'auth_required' | 'tool_changed' | 'tool_missing';

/** A call's outcome: a page's answer, or ours where the call did not reach a page. */
export interface Reply {
  status: Status;
  isError?: true;
  error?: {
    code: ErrorCode | Exclude<Availability, 'available'> | 'origin_not_allowed' | 'page_crashed';
    message: string;
    allowed?: string[];
  };
  message?: string;
}

/** Ends a call with a reply that says what went wrong. */
export class Refused extends Error {
  readonly reply: Reply;

  constructor(code: Required<Reply>['error']['code'], message: string, allowed?: string[]) {
    super(message);
    const status = /^(page_crashed|http_error|auth_required|outcome_unknown)$/.test(code) ? 'failed' : 'refused';
    this.reply = { status, isError: true, error: { code, message, allowed } };
  }
}
