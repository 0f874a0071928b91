import { messageOf } from '../model/text.js';
import { Failure } from './failure.js';

/** What the browser and Node call a fault, what we call it, and what to do about it. */
const REMEDIES: [RegExp, string][] = [
  [
    /ERR_CERT|SELF.SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_HAS_EXPIRED/i,
    'its certificate is not trusted. If the site is yours, pass --insecure',
  ],
  [
    /CONNECTION_REFUSED|ECONNREFUSED/,
    'nothing listens there (ERR_CONNECTION_REFUSED). Start the server, or check the port',
  ],
  [/NAME_NOT_RESOLVED|ENOTFOUND|EAI_AGAIN/, 'its host name is not known. Check the spelling'],
  [/INVALID_AUTH_CREDENTIALS/, 'it asks for a password. Give it as https://USER:PASSWORD@HOST'],
  [/SSL_PROTOCOL_ERROR|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'it does not speak HTTPS. Try http://'],
];

/** An error in one line, without the name of the browser call that raised it. */
export function causeOf(error: unknown): string {
  const [line = ''] = messageOf(error).split('\n');
  if (error instanceof Failure) return line;
  const { code = '', message = '' } = (error as { cause?: { code?: string; message?: string } } | null)?.cause ?? {};
  const remedy = REMEDIES.find(([pattern]) => pattern.test(`${line} ${code}`))?.[1];
  return remedy ?? (line === 'fetch failed' ? message : line.replace(/^\w+\.\w+: (Error: )?| at https?:\S+$/g, ''));
}
