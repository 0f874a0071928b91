// What a script's request says that it is for, by its method, address and fields.
import { currentAddress, decode } from '../../dom/address.js';
import { MARKUP, REQUEST_MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import { fieldsOf, type Outgoing } from './outgoing.js';

export interface Intent {
  /** With any method that is tunnelled through a POST. */
  method: string;
  isSameSite: boolean;
  isMutation: boolean;
  saysChange: boolean;
  /** Whether it is a GraphQL query, or is named as a search. */
  saysRead: boolean;
  saysSuggest: boolean;
  /** Whether it is named as analytics. */
  saysMeasure: boolean;
}

const MUTATION = /(^|\})\s*mutation\b\s*\w*\s*[({@][^]*\}/;
const QUERY = /(^|\})\s*query\b\s*\w*\s*[({@][^]*\}|^\s*\{\s*\w[^]*\}/;
const PERSISTED_QUERY = /^(get|fetch|list|load)\b|\bquery$/;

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
  const isAboutView = REQUEST_MARKUP.reads.test(name) || REQUEST_MARKUP.suggests.test(name);
  const changes = (verb = ''): boolean =>
    [MARKUP.destroyVerb, MARKUP.changeVerb, REQUEST_MARKUP.writeVerb].some((verbs) => verbs.test(verb)) &&
    !(isAboutView && REQUEST_MARKUP.viewVerb.test(verb));
  const isGetter = /^(get|is|has|list|show|view)$/.test(words[0] ?? '');
  return (
    !isGetter && (changes(words[0]) || changes(words.at(-1)) || /\badd to\b/.test(name) || MARKUP.signOut.test(name))
  );
}

/** A router gets pages and their data by addresses that end in titles, such as `smart-lock` or `create-an-app`. */
const isCommandToGet = (name: string): boolean =>
  isCommand(name) &&
  (!name.includes(' ') ||
    MARKUP.changes.test(name.split(' ')[0] ?? '') ||
    /^add to /.test(name) ||
    MARKUP.signOut.test(name));

/** `typed` are the texts that the agent gave, which can say anything and are no command. */
export function intentOf(request: Outgoing, typed: string[] = [], here = currentAddress()): Intent {
  const { url, method } = request;
  const isOwnWord = (text: string): boolean => !typed.some((value) => foldCode(value) === foldCode(text));
  const fields = fieldsOf(request);
  const valuesOf = (key: RegExp): string[] => fields.flatMap(([name, value]) => (key.test(name) ? value : []));

  const isShared = REQUEST_MARKUP.sharedEndpoint.test(url.pathname);
  const path = isShared ? [] : segmentsOf(url, here).filter(isOwnWord).map(foldCode);
  // `search/submit` submits the search.
  if (path.at(-1) === 'submit' && REQUEST_MARKUP.reads.test(path.at(-2) ?? '')) path.pop();
  const last = path.at(-1) ?? '';
  // Analytics names the visitor's deeds in `event`, and a framework's own calls begin with `$`.
  const commands = fields
    .filter(([name]) => (MARKUP.actionKey.test(name) && name !== 'event') || REQUEST_MARKUP.commandKey.test(name))
    .flatMap(([, value]) => (value.length < 100 && !value.startsWith('$') && isOwnWord(value) ? foldCode(value) : []));
  const documents = valuesOf(/^(query|)$/)
    .filter((text) => !typed.includes(text))
    .map((text) => text.replace(/#.*/g, ''));
  const named = [last, ...commands].join(' ');
  const isGet = /^(get|head|options)$/.test(method);
  const tunnelled = valuesOf(/^_?method$/i).find((value) => /^(put|patch|delete)$/i.test(value));

  return {
    method: isGet ? 'get' : (tunnelled?.toLowerCase() ?? method),
    isSameSite: siteOf(url) === siteOf(here),
    isMutation: documents.some((text) => MUTATION.test(text)),
    saysChange:
      commands.some(isCommand) ||
      (isGet ? isCommandToGet(last) : path.slice(-2).some(isCommand) || REQUEST_MARKUP.keptThing.test(last)),
    saysRead:
      documents.some((text) => QUERY.test(text)) ||
      valuesOf(/^operationName$/).some((name) => PERSISTED_QUERY.test(foldCode(name))) ||
      REQUEST_MARKUP.reads.test(named) ||
      REQUEST_MARKUP.suggests.test(named),
    saysSuggest: REQUEST_MARKUP.suggests.test(named),
    saysMeasure:
      REQUEST_MARKUP.measures.test(
        [url.host === here.host ? '' : foldCode(url.host), ...path, ...commands].join(' '),
      ) ||
      (request.isBeacon && REQUEST_MARKUP.mayMeasure.test(last)),
  };
}
