/** What a Chrome origin-trial token says about itself. Its signature is not checked. */
export interface TrialToken {
  origin: string;
  feature: string;
  expires: Date;
  coversSubdomains: boolean;
}

/** A version byte, a 64-byte signature and a 4-byte length come before the JSON. */
const PAYLOAD_START = 69;

export function parseTrialToken(token: string): TrialToken | undefined {
  try {
    const payload = JSON.parse(atob(token.trim()).slice(PAYLOAD_START)) as Record<string, unknown>;
    const { origin, feature, expiry, isSubdomain } = payload;
    if (typeof expiry !== 'number' || typeof feature !== 'string') return undefined;
    const expires = new Date(expiry * 1000);
    return { origin: new URL(String(origin)).origin, feature, expires, coversSubdomains: isSubdomain === true };
  } catch {
    return undefined;
  }
}

export function coversOrigin({ origin, coversSubdomains }: TrialToken, page: string): boolean {
  return page === origin || (coversSubdomains && page.endsWith(origin.replace(/^\w+:\/\//, '.')));
}

export const isForWebMcp = ({ feature }: TrialToken): boolean => /mcp|model.?context/i.test(feature);
