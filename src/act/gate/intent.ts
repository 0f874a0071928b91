// What a script's request says that it is for, by its method, address and fields.
import { currentAddress, decode } from '../../dom/address.js';
import { MARKUP, REQUEST_MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import { fieldsOf, type Outgoing } from './outgoing.js';

export interface Intent {
  /** With any method that is tunnelled through a POST. Socket.IO's long polling counts as `socket` too. */
  method: string;
  isSameSite: boolean;
  isMutation: boolean;
  saysChange: boolean;
  /** Whether it is a GraphQL query, or its URL or procedure is named as a read. */
  saysRead: boolean;
  /** Whether it speaks of the visitor's account or settings. */
  saysPersonal: boolean;
  /** Whether its protocol or its URL says that it makes or changes one record. */
  saysRecord: boolean;
  saysRefresh: boolean;
  saysHeartbeat: boolean;
  /** Whether it names an operation, besides its URL. */
  hasOperation: boolean;
  saysNavigate: boolean;
  saysSuggest: boolean;
  /** Whether it is named as analytics. */
  saysMeasure: boolean;
}

const MUTATION = /(^|\})\s*mutation\b\s*\w*\s*[({@][^]*\}/;
const QUERY = /(^|\})\s*query\b\s*\w*\s*[({@][^]*\}|^\s*\{\s*\w[^]*\}/;
/** Engine.IO's own packets, SignalR's handshake and ping, and what is too short to say anything, such as MQTT's ping. */
const BARE_HEARTBEAT = /^([235]|2probe|4[01](\/[^,]*,?)?(\{.*)?|\{"(type":6|protocol":[^}]*)\}.?|ping|pong|\W{1,2})$/i;
/** A POST is a mutation in tRPC, and an insert in PostgREST. */
const POSTS_TO_WRITE = /\/trpc\/|[?&]batch=1\b|\/rest\/v1\/(?!rpc\/)/;
const REFRESH_MUTATION = /^\s*mutation\b[^{]*\{\s*(refresh\w*|\w*Refresh)\b/;
const ID = /^(\d+|[\da-f-]{24,})$/i;

/** A browser does not give out the public suffix list, so `example.com` and `example.co.uk` are told by their shape. */
function siteOf({ hostname }: URL): string {
  return /[^.]+\.(?:(?:com?|org|net|gov|edu|ac)\.)?[a-z]+$/.exec(hostname)?.[0] ?? hostname;
}

/** The segments of the path that are words, without those that the page's own address has. */
function segmentsOf(url: URL, here: URL): string[] {
  const own = url.origin === here.origin ? here.pathname.split('/') : [];
  return url.pathname
    .split('/')
    .filter((segment, index) => segment !== own[index])
    .map((segment) => decode(segment).replace(/\.(php|json|js|html?|aspx?)$/, ''))
    .filter((segment) => /[a-z]{2}/i.test(segment) && !/^id$|\d{3}/.test(segment));
}

/** `cart/add` and `deletePost` are commands. A longer name, or one with an article, is a title. */
function isCommand(name: string): boolean {
  const words = name.split(' ');
  if (words.length > 4 || words.some((word) => /^(an?|the|how)$/.test(word))) return false;
  const isAboutView =
    [REQUEST_MARKUP.reads, REQUEST_MARKUP.suggests].some((words) => words.test(name)) ||
    (words.length === 2 && /^(set|toggle) /.test(name) && REQUEST_MARKUP.viewNoun.test(name));
  const changes = (verb = ''): boolean =>
    [MARKUP.destroyVerb, MARKUP.changeVerb, REQUEST_MARKUP.writeVerb].some((verbs) => verbs.test(verb)) &&
    !(isAboutView && REQUEST_MARKUP.viewVerb.test(verb));
  const isGetter = /^(get|is|has|list|show|view)$/.test(words[0] ?? '') && !/\b(or|and)\b/.test(name);
  return (
    !isGetter && (changes(words[0]) || changes(words.at(-1)) || /\badd to\b/.test(name) || MARKUP.signOut.test(name))
  );
}

/** In the URL of a GET, these are things to read. */
const NOUNS = /^(set|edit|patch|star|archive|saved)$/;

/** A router gets pages and their data by addresses that end in titles, such as `smart-lock` or `create-an-app`. */
const isCommandToGet = (name: string): boolean =>
  isCommand(name) &&
  !NOUNS.test(name) &&
  (!name.includes(' ') ||
    MARKUP.changes.test(name.split(' ')[0] ?? '') ||
    /^add to /.test(name) ||
    MARKUP.signOut.test(name));

/** `post.list,user.setView` names two procedures, each by its last part. */
const proceduresIn = (segment: string): string[] =>
  segment.split(',').map((name) => foldCode(name.replace(/^\w+[.:](?=\D)/, '')));

/** The names that a request's fields give to what the server should do. */
function operationsIn(request: Outgoing, isSocket: boolean): string[] {
  const event = isSocket
    ? [...request.body.matchAll(/(?:^|\W)4\d+(?:\/[^,]*,\d*)?\["([^"]+)"/g)].map(([, name = '']) => name)
    : [];
  // Analytics names the visitor's deeds in `event`, and a framework's own calls begin with `$`.
  const names = (key: string): boolean =>
    (MARKUP.actionKey.test(key) && key !== 'event') ||
    REQUEST_MARKUP.commandKey.test(key) ||
    (isSocket && event.length === 0 && REQUEST_MARKUP.messageKey.test(key));
  const values = fieldsOf(request).flatMap(([key, value]) =>
    names(key) && value.length < 100 && !value.startsWith('$') ? value : [],
  );
  return [...event, ...values];
}

/** `typed` are the texts that the agent gave, which can say anything and are no command. */
export function intentOf(request: Outgoing, typed: string[] = [], here = currentAddress()): Intent {
  const { url, body } = request;
  const isSocket = request.method === 'socket' || (request.method === 'post' && url.searchParams.has('EIO'));
  const isGet = /^(get|head|options)$/.test(request.method);
  const isOwnWord = (text: string): boolean => !typed.some((value) => foldCode(value) === foldCode(text));
  const fields = fieldsOf(request);
  const valuesOf = (key: RegExp): string[] => fields.flatMap(([name, value]) => (key.test(name) ? value : []));

  const isShared = isSocket || REQUEST_MARKUP.sharedEndpoint.test(url.pathname);
  const segments = isShared ? [] : segmentsOf(url, here).filter(isOwnWord);
  // `search/submit` submits the search.
  if (segments.at(-1) === 'submit' && REQUEST_MARKUP.reads.test(segments.at(-2) ?? '')) segments.pop();
  const path = segments.map(foldCode);
  const last = path.at(-1) ?? '';
  const procedures = proceduresIn(segments.at(-1) ?? '');
  const documents = valuesOf(/^(query|)$/)
    .filter((text) => !typed.includes(text))
    .map((text) => text.replace(/#.*/g, ''));
  const [isQuery, isMutation] = [QUERY, MUTATION].map((kind) => documents.some((text) => kind.test(text))) as [
    boolean,
    boolean,
  ];
  const operations = operationsIn(request, isSocket).filter(isOwnWord);
  // A query's own text outweighs its name, and the `subscribe` that carries it over a socket.
  const commands = isQuery ? [] : operations.flatMap(proceduresIn);
  const named = [last, ...commands].join(' ');
  const isReadName = (name: string): boolean =>
    REQUEST_MARKUP.readName.test(name) || REQUEST_MARKUP.suggests.test(name);
  const readNames = procedures.every(isReadName) ? procedures : commands.filter(isReadName);
  const tunnelled = valuesOf(/^_?method$/i).find((value) => /^(put|patch|delete)$/i.test(value));
  const end = url.pathname.split('/').findLast(Boolean) ?? '';
  const hasId = url.pathname.split('/').some((segment) => ID.test(segment));
  // A search of the bin names it, and does not put anything there.
  const searchesIt =
    !hasId &&
    !last.includes(' ') &&
    [...url.searchParams.values()].some((value) => typed.includes(value)) &&
    /^(trash|archive)$/.test(last);
  const mentioned = [...path, ...operations.map(foldCode)].join(' ');

  return {
    method: isGet ? 'get' : isSocket ? 'socket' : (tunnelled?.toLowerCase() ?? request.method),
    isSameSite: siteOf(url) === siteOf(here),
    isMutation,
    saysChange:
      commands.some((name) => isCommand(name) && !(isGet && NOUNS.test(name))) ||
      (isGet
        ? isCommandToGet(last) && !searchesIt
        : [...path.slice(-2), ...procedures].some(isCommand) || REQUEST_MARKUP.keptThing.test(last)),
    saysRead: isQuery || readNames.length > 0,
    // `account/orders/search` and `getUser` only read there. `account/filter` may be a setting.
    saysPersonal:
      !isQuery &&
      !readNames.some((name) => /^(get|list|fetch|load|find)\b|^(search|query)$/.test(name)) &&
      (REQUEST_MARKUP.personal.test(mentioned) || fields.some(([name]) => REQUEST_MARKUP.personalKey.test(name))),
    saysRecord:
      POSTS_TO_WRITE.test(url.href) ||
      (ID.test(end) && isOwnWord(end) && !here.pathname.includes(end) && !/page/i.test(url.pathname)),
    saysRefresh:
      fields.some(([name, value]) =>
        REQUEST_MARKUP.refreshToken.test(/^(grant_type|AuthFlow)$/.test(name) ? value : name),
      ) ||
      documents.some((text) => REFRESH_MUTATION.test(text)) ||
      [last, ...commands].some(
        (name) =>
          REQUEST_MARKUP.refreshes.test(name) &&
          !hasId &&
          (REQUEST_MARKUP.session.test(mentioned) || /^(api )?refresh\w*$/.test(mentioned)),
      ),
    saysHeartbeat: isSocket
      ? BARE_HEARTBEAT.test(body) ||
        /"phoenix","heartbeat"/.test(body) ||
        (!isMutation &&
          commands.length > 0 &&
          commands.every((name) => REQUEST_MARKUP.heartbeat.test(name) || REQUEST_MARKUP.handshake.test(name)))
      : REQUEST_MARKUP.heartbeat.test(named) && !commands.some(isCommand),
    hasOperation: operations.length > 0,
    saysNavigate: REQUEST_MARKUP.changesPage.test(named),
    saysSuggest: REQUEST_MARKUP.suggests.test(named),
    saysMeasure:
      REQUEST_MARKUP.measures.test(
        [url.host === here.host || isSocket ? '' : foldCode(url.host), ...path, ...commands].join(' '),
      ) ||
      (request.isBeacon && REQUEST_MARKUP.mayMeasure.test(last)) ||
      (!isGet && fields.filter(([name]) => REQUEST_MARKUP.visitKey.test(name)).length > 2),
  };
}
