import { looksLikeToken } from '../classify/address-rules.js';
import { mentions } from '../lexicon/match.js';
import { once } from '../model/collections.js';

const CREDENTIAL = [
  'token*|key|keys', // en
  'jeton|clé|clave|chave|schlüssel|токен*|ключ*|トークン|令牌|密钥|토큰', // others
];
/** The alphabet in which a second factor's secret is shown. A word in capitals is shorter, and has no digit. */
const BASE_32 = /^(?=.*\d|.{24})[A-Z2-7]+$/;

/** A page that issues a key or a secret shows it, on the line that says so or on one next to that. */
export function withoutCredentials(line: string, nearby: string[]): string {
  const isIssued = once(() => nearby.some((text) => mentions(text, 'secret', CREDENTIAL)));
  return line.replace(/[\w+-]{16,}/g, (word) =>
    (looksLikeToken(word) || BASE_32.test(word)) && isIssued() ? '…' : word,
  );
}
