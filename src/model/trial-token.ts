/** What a Chrome origin-trial token says about itself. Its signature is not checked. */
export interface TrialToken {
  origin: string;
  feature: string;
  expires: Date;
  coversSubdomains: boolean;
  /** Its origin is that of the script that adds it, on any site. */
  isThirdParty: boolean;
}

/** A version byte, a 64-byte signature and a 4-byte length come before the JSON. */
const PAYLOAD_START = 69;

export function parseTrialToken(token: string): TrialToken | undefined {
  try {
    const payload = JSON.parse(atob(token.trim()).slice(PAYLOAD_START)) as Record<string, unknown>;
    const { origin, feature, expiry, isSubdomain, isThirdParty } = payload;
    if (typeof expiry !== 'number' || typeof feature !== 'string') return undefined;
    const expires = new Date(expiry * 1000);
    return {
      origin: new URL(String(origin)).origin,
      feature,
      expires,
      coversSubdomains: isSubdomain === true,
      isThirdParty: isThirdParty === true,
    };
  } catch {
    return undefined;
  }
}

/** Whether a token works on a page that runs scripts from these origins. */
export function coversOrigin(
  { origin, coversSubdomains, isThirdParty }: TrialToken,
  page: string,
  scripts: string[],
): boolean {
  const isCovered = (other: string): boolean =>
    other === origin || (coversSubdomains && other.endsWith(origin.replace(/^\w+:\/\//, '.')));
  return isCovered(page) || (isThirdParty && scripts.some(isCovered));
}

export const isForWebMcp = ({ feature }: TrialToken): boolean => /mcp|model.?context/i.test(feature);
