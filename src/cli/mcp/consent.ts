// Asking the person, in both generations of the protocol.
import { randomUUID } from 'node:crypto';
import {
  acceptedContent,
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  type InputRequiredResult,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Caller } from './caller.js';
import { Refused, type Reply } from './errors.js';
import { QUESTION_MS } from './tab.js';

type Work = (caller: Caller) => Promise<Reply>;

/** A call that goes on over several requests. */
interface Running {
  reply: Promise<Reply>;
  cancelling: AbortController;
  /** Ends the request that is waiting for it now. */
  onQuestion?(question: InputRequiredResult): void;
}

/** Some clients accept a form with no fields by themselves, so a yes is a field that has to be set. */
const CONSENT: ElicitRequestFormParams['requestedSchema'] = {
  type: 'object',
  properties: { allow: { type: 'boolean', title: 'Allow it' } },
  required: ['allow'],
};

/** The calls that wait for a person, by the state that their question carries. Each takes one answer. */
const waiting = new Map<string, { call: Running; answer(isAllowed: boolean): void }>();

function putQuestion(call: Running, message: string): Promise<boolean> {
  return new Promise((resolve) => {
    const requestState = randomUUID();
    const timer = setTimeout(() => answer(false), QUESTION_MS).unref();
    const answer = (isAllowed: boolean): void => {
      clearTimeout(timer);
      waiting.delete(requestState);
      resolve(isAllowed);
    };
    waiting.set(requestState, { call, answer });
    const consent = inputRequired.elicit({ message, requestedSchema: CONSENT });
    call.onQuestion?.(inputRequired({ inputRequests: { consent }, requestState }));
  });
}

/** Only a request that still waits for the call can cancel it. */
function untilReplyOrQuestion(call: Running, signal: AbortSignal): Promise<Reply | InputRequiredResult> {
  const cancel = (): void => call.cancelling.abort();
  if (signal.aborted) cancel();
  signal.addEventListener('abort', cancel);
  const question = new Promise<InputRequiredResult>((resolve) => (call.onQuestion = resolve));
  return Promise.race([call.reply, question]).finally(() => signal.removeEventListener('abort', cancel));
}

/** From 2026-07-28, a question ends its request, and the client repeats the request with the answer. */
function inRounds({ mcpReq }: ServerContext, canAsk: boolean, work: Work): Promise<Reply | InputRequiredResult> {
  const state = mcpReq.requestState<string>();
  if (state === undefined) {
    const cancelling = new AbortController();
    const askPerson = canAsk ? (message: string) => putQuestion(call, message) : undefined;
    const call: Running = { cancelling, reply: Promise.resolve({ signal: cancelling.signal, askPerson }).then(work) };
    return untilReplyOrQuestion(call, mcpReq.signal);
  }
  const asked = waiting.get(state);
  if (!asked)
    throw new Refused('not_found', 'That question was answered already, or has lapsed. Nothing more was done.');
  const outcome = untilReplyOrQuestion(asked.call, mcpReq.signal);
  asked.answer(acceptedContent(mcpReq.inputResponses, 'consent')?.allow === true);
  return outcome;
}

/** Runs work that may have to ask the person. */
export function withConsent(
  { server }: McpServer,
  context: ServerContext,
  work: Work,
): Promise<Reply | InputRequiredResult> {
  const { id, signal, envelope } = context.mcpReq;
  const declared = (envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  if (declared) return inRounds(context, declared.elicitation !== undefined, work);
  const askPerson = (message: string): Promise<boolean> =>
    server
      .elicitInput({ message, requestedSchema: CONSENT }, { relatedRequestId: id, signal, timeout: QUESTION_MS })
      .then(
        ({ action, content }) => action === 'accept' && content?.allow === true,
        () => false,
      );
  return work({ signal, askPerson: server.getClientCapabilities()?.elicitation && askPerson });
}
