// The one rule for the secrets that a page shows. Text passes it as it is read, before it is cut, and again as it leaves.
import { parseAddress } from '../dom/address.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode, isExactly, mentions } from '../lexicon/match.js';
import { once } from '../model/collections.js';
import { looksLikeToken } from './address-rules.js';
import { publicAddress } from './redact.js';

export const MASK = '…';

const CREDENTIAL = [
  'token*|key|keys', // en
  'jeton|clé|clave|chave|schlüssel|токен*|ключ*|トークン|令牌|密钥|토큰', // others
];
const SECRET_NAME =
  /(pass(word|wd|phrase|code)|\bpwd|\bpass|secret|(?<!(page|next|eos|bos|pad|unk|design) )token|credentials?|(api|access|private|secret|license|licence|signing|encryption|auth|account|master|ssh) ?key)( (value|id|\d+))?$/;
/** The alphabet in which a second factor's secret is shown. A word in capitals is shorter, and has no digit. */
const BASE_32 = /^(?=.*\d|.{24})[A-Z2-7]+$/;
/** Keys that say by their first letters who issued them. */
const KNOWN_KEY =
  /\b(eyJ[\w-]{8,999}\.[\w-]{8,9999}\.[\w-]*|[sr]k[-_](?:[a-z\d]{2,8}[-_]){0,2}(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{16}[\w-]*|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hf_(?=\w{30})|AIza)[\w-]{16,}|A[KS]IA[A-Z\d]{16})/g;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^]*?(?=-----END|$)/g;
const PASSWORD_IN_URL = /(\b[a-z][\w+.-]{1,30}:\/\/[^\s/:@]{0,100}:)[^\s/]{1,200}(?=@)/gi;
const ASSIGNMENT =
  /(pass(?:word|wd|phrase|code)?|pwd|secret|token|credentials?|key)(["']? {0,30}[:=] {0,3}["']?)([^\s"']{4,})/gi;
const NAME_BEFORE = /(\w+ )?[\w.-]*$/;
/** What manuals and forms put where a secret would be, and amounts. */
const NO_SECRET =
  /^(\W*|yes|no|true|false|none|null|n\/a|string|str|text|boolean|number|required|optional|(un)?set|active|expired|revoked|hidden|(en|dis)abled|\d{1,3}|\p{Sc}[\d.,]+|[\d.,]+[%\p{Sc}]|<.*>|\$?\{.*\}|\[.*\]|\$[A-Z_]+|your.*|[\w.]+\(.*\)|[\w.]+[([])[,;]?$/iu;
/** Shops and games have passes, tokens and secrets too, so under one of these alone a value must look random. */
const LOOSE_NAME = /^(\S+ )*(pass|token|secret)$/;

/** Whether a label, such as a column's or a setting's, says that its value is a secret. */
export const namesSecret = (label: string): boolean =>
  label.length < 60 && (SECRET_NAME.test(foldCode(label)) || isExactly(label, 'secret'));

/** A value as it may be given under a label. A sentence beside "Password" is about it, and is not it. */
export function valueUnder(label: string, value: string): string {
  const word = value.trim();
  if (
    /\s/.test(word) ||
    NO_SECRET.test(word) ||
    /^[a-z_]+_(key|token|secret|password)$/i.test(word) ||
    !namesSecret(label)
  )
    return value;
  const isLoose =
    LOOSE_NAME.test(label.trim().toLowerCase()) && !/(api|access|auth|client|bearer|refresh)/i.test(label);
  return isLoose && !(word.length >= 8 && /\d/.test(word)) ? value : MASK;
}

/** A row's cells, without the secret that a column's name or the cell before it announces. */
export const cellsWithoutSecrets = (cells: string[], columns: string[]): string[] =>
  cells.map((cell, index) => {
    const underColumn = valueUnder(columns[index] ?? '', cell);
    // In a wide table, the cell after a key's name is as likely its owner or its date.
    const isValue =
      cells.length <= 2 || /^(value|)$/i.test(columns[index] ?? '') || (/\d/.test(cell) && /[a-z]/i.test(cell));
    return isValue ? valueUnder(cells[index - 1] ?? '', underColumn) : underColumn;
  });

function withoutTokensInUrls(text: string): string {
  const bare = text.replace(/[?&]([\w-]+)=[^\s&<>"]+/g, (pair, key: string) => (MARKUP.tokenKey.test(key) ? '' : pair));
  return bare.replace(/https?:\/\/[^\s<>"]+/g, (written) => {
    const url = parseAddress(written);
    const shown = url && url.origin + publicAddress(url, url);
    return shown && shown.length < written.length ? shown : written;
  });
}

/** `before` and `after` are the lines around the text, which may say what it is. */
export function withoutSecrets(text: string, before = '', after = ''): string {
  const isIssued = once(() => [before, text, after].some((line) => mentions(line, 'secret', CREDENTIAL)));
  // In code and in prose, a plain word after "password:" is a name or the start of a sentence.
  const isRandom = (value: string): boolean =>
    /\d|[^\w.…-]/.test(value.replace(/[.!?:]$/, '')) && !NO_SECRET.test(value);
  const masked = withoutTokensInUrls(text.replace(PRIVATE_KEY, `$1${MASK}`).replace(PASSWORD_IN_URL, `$1${MASK}`))
    .replace(KNOWN_KEY, MASK)
    .replace(ASSIGNMENT, (whole, word: string, sign: string, value: string, at: number, all: string) => {
      const name = NAME_BEFORE.exec(all.slice(Math.max(at - 40, 0), at))?.[0] + word;
      const isStated =
        isRandom(value) || /[A-Z]_[A-Z]|^PASS/.test(name) || /["']$/.test(sign) || all.trim() === name + sign + value;
      return isStated && valueUnder(name, value) === MASK ? word + sign + MASK : whole;
    })
    .replace(/[\w+-]{16,}/g, (word) => ((looksLikeToken(word) || BASE_32.test(word)) && isIssued() ? MASK : word));
  return isRandom(masked) ? valueUnder(before, masked) : masked;
}

/** Data with every text in it passed through the rule. A property's name is its value's label. */
export function dataWithoutSecrets<Data>(data: Data, label = ''): Data {
  if (typeof data === 'string')
    return valueUnder(
      label,
      data
        .split('\n')
        .map((line) => withoutSecrets(line))
        .join('\n'),
    ) as Data;
  if (typeof data !== 'object' || !data) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => dataWithoutSecrets(item, label)) as Data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, dataWithoutSecrets(value, key)])) as Data;
}
