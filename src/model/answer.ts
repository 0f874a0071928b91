import type { Refusal } from './report.js';
import type { PropertySchema, Value, Values } from './schema.js';

export type Status = 'succeeded' | 'pending' | 'prepared' | 'declined' | 'refused' | 'stale' | 'failed';

export type ErrorCode =
  | 'invalid_input'
  | 'not_found'
  | 'not_on_this_page'
  | 'withheld'
  | 'unsaved_input'
  | 'target_changed'
  | 'effect_not_observed'
  | 'http_error'
  | 'auth_required'
  | 'aborted'
  | 'outcome_unknown';

export interface AnswerError {
  code: ErrorCode;
  message: string;
  field?: string;
  /** What would have been accepted, closest first. */
  allowed?: string[];
}

/** What a page shows or states about a thing. A key is left out where there is doubt. */
export interface Facts {
  price?: number;
  /** ISO 4217. */
  currency?: string;
  oldPrice?: number;
  availability?: 'in_stock' | 'out_of_stock' | 'preorder';
  /** Out of five. */
  rating?: number;
  /** ISO 8601. */
  date?: string;
}

/** The one thing that a page is about. */
export interface PageItem extends Facts {
  /** A schema.org type. */
  type: string;
  name: string;
  sku?: string;
  brand?: string;
  ratingCount?: number;
  author?: string;
  endDate?: string;
  /** Absent for an event that goes ahead as planned. */
  eventStatus?: 'cancelled' | 'postponed' | 'rescheduled' | 'moved_online';
  location?: string;
  employer?: string;
  totalTime?: string;
  servings?: string;
  phone?: string;
}

export interface ResultItem extends Facts {
  position: number;
  title: string;
  url?: string;
  /** The heading that it stands under, where the list has several, such as an event's day. */
  group?: string;
  text?: string;
  /** A table row's cells, by column heading. */
  fields?: Record<string, string>;
  shortened?: true;
}

export interface Results {
  /** Only if the page states it. */
  total?: number;
  onPage: number;
  /** How many of those hold the words of `query`. */
  matching?: number;
  page?: number;
  hasNextPage?: boolean;
  loading?: true;
  nextOffset?: number;
  /** The column whose cell is a row's `title`, and so is left out of its `fields`. */
  titleColumn?: string;
  items: ResultItem[];
}

export interface ControlState {
  tool: string;
  name: string;
  type: PropertySchema['type'];
  /** The owner's own, from a hint. */
  description?: string;
  value?: Value;
  choices?: string[];
  /** The number of results that the page shows beside each of those. */
  counts?: Record<string, number>;
  /** How many choices are not shown. `describe_page` finds them by `query`. */
  moreChoices?: number;
}

/** What the site showed after a submission that loaded a new page. */
export interface Submission {
  tool: string;
  status: Status;
  error?: AnswerError;
  message?: string;
}

export interface Answer {
  status: Status;
  isError?: true;
  error?: AnswerError;
  message?: string;
  /** What the site said about the action, or what it dropped on the way. */
  notice?: string;
  url?: string;
  title?: string;
  results?: Results;
  item?: PageItem;
  text?: string;
  /** The offset that continues `text`, `controls`, `links` or `refused`. */
  nextOffset?: number;
  values?: Values;
  /** For a filter with few choices, the number of results that the page shows beside each. */
  counts?: Record<string, Record<string, number>>;
  /** Labels that `navigate` takes here. An action or a reader gives only those that are new in this tab. */
  menu?: string[];
  /** The learnt tools, in the first answer that a tab gets. */
  newTools?: string[];
  tools?: string[];
  controls?: ControlState[];
  links?: { label: string; url: string }[];
  refused?: Omit<Refusal, 'risk'>[];
  /** How many things on the page are withheld. */
  withheld?: number;
  partial?: true;
  submission?: Submission;
  /** What a tool made with `defineTool` returned. */
  data?: unknown;
  shortened?: true;
}

/** Thrown to end a call early with a given answer. */
export class EarlyAnswer extends Error {
  constructor(readonly answer: Answer) {
    super(answer.status);
  }
}

type Details = Pick<AnswerError, 'field' | 'allowed'>;

const ending =
  (status: Status) =>
  (code: ErrorCode, message: string, details?: Details): EarlyAnswer =>
    new EarlyAnswer({ status, isError: true, error: { code, message, ...details } });

export const refused = ending('refused');
export const stale = ending('stale');
export const failed = ending('failed');

/** A part of the script may be slow, or gone since the site was updated. */
export const unloaded = (): EarlyAnswer =>
  failed(
    'http_error',
    'The code that runs the tools did not load, so nothing was done. Try once more, then reload the page.',
  );
