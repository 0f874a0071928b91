/** An unsigned token in Chrome's layout. The browser ignores it, but it reads like a real one. */
export function trialToken(claims) {
  const payload = JSON.stringify({ origin: 'https://shop.test:443', feature: 'WebMCP', expiry: 4e9, ...claims });
  return Buffer.concat([Buffer.alloc(69, 3), Buffer.from(payload)]).toString('base64');
}
