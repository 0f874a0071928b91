import { generateKeyPairSync, sign } from 'node:crypto';

const { publicKey, privateKey } = generateKeyPairSync('ed25519');

/** Makes Chromium trust these tokens. Without it, the browser ignores them, but they read like real ones. */
export const TRUST_TOKENS = `--origin-trial-public-key=${Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url').toString('base64')}`;

/** A token in Chrome's layout: a version, a signature, and the length and text of the claims. */
export function trialToken(claims) {
  const payload = Buffer.from(
    JSON.stringify({ origin: 'https://shop.test:443', feature: 'WebMCP', expiry: 2e9, ...claims }),
  );
  const [version, length] = [Buffer.from([3]), Buffer.alloc(4)];
  length.writeUInt32BE(payload.length);
  const signature = sign(null, Buffer.concat([version, length, payload]), privateKey);
  return Buffer.concat([version, signature, length, payload]).toString('base64');
}
