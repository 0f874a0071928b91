/** Puts a yes-or-no question to the person. Undefined where there is no way to ask. */
export type AskPerson = ((question: string) => Promise<boolean>) | undefined;

/** Whoever a call is made for. */
export interface Caller {
  askPerson?: AskPerson;
  /** Aborts if they give up on it. */
  signal?: AbortSignal;
}
