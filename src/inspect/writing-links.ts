// Links whose address acts by itself, which crawlers and other agents would follow.
import { attribute } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode } from '../lexicon/match.js';
import { groupBy } from '../model/collections.js';
import type { Offer } from '../offer/offer.js';
import { allWithheld } from '../offer/withheld.js';
import { judgeAddress } from '../safety/address-rules.js';
import { publicAddress } from '../safety/redact.js';
import type { Elements } from './selector.js';

/** The links of a page that differ only by an id. */
export interface WritingLinks {
  /** The first one's, without the parameters that do not name its action. */
  address: string;
  /** The same on every page. */
  kind: string;
  elements: Elements;
  signsOut: boolean;
}

/** "Add" or "New" usually opens a form. It acts where the address says what to add, or that it goes in a basket. */
function opensForm({ pathname, searchParams }: URL): boolean {
  const verb = /\b(add|create|new|checkout|buy)\W*$/i.exec(pathname)?.[1] ?? '';
  const namesThing = [...searchParams.keys()].some((key) => /^(id|item|product|sku|variant)/i.test(key));
  const acts = /add|buy/i.test(verb) && (namesThing || /cart|basket|bag|wish|favou?rite|compare/i.test(pathname));
  return verb !== '' && !acts;
}

function withActionsOnly(address: string): string {
  const [path = '', query = ''] = address.split(/[?#]/);
  const actions = [...new URLSearchParams(query)].filter(
    ([key]) => MARKUP.actionKey.test(key) || MARKUP.changes.test(foldCode(key)),
  );
  return `${path}${actions.length > 0 ? '?' : ''}${actions.map((pair) => pair.join('=')).join('&')}`;
}

export function writingLinks(offer: Offer): WritingLinks[] {
  const { page } = offer;
  const here = page.tree.url;
  const links = allWithheld(offer).flatMap(({ element, code }) => {
    const url = element && /^(changes_state|signs_out)$/.test(code) ? page.link(element).url : undefined;
    const verdict = url?.origin === here.origin && judgeAddress(url, { here, isSignedIn: () => false });
    if (!element || !url || !verdict || verdict.code === 'opens_editor' || opensForm(url)) return [];
    const address = withActionsOnly(publicAddress(url, here));
    const signsOut = code === 'signs_out' || verdict.code === 'signs_out';
    return { element, address, kind: address.replace(/\b\d+\b/g, 'N'), signsOut };
  });
  return [...groupBy(links, ({ kind }) => kind).values()].map((like) => ({
    address: like[0].address,
    kind: like[0].kind,
    elements: like.map(({ element }) => element) as Elements,
    signsOut: like.some(({ signsOut }) => signsOut),
  }));
}

/** Selects by the address, which is what the owner vouches for. A class or a label may be on another link elsewhere. */
export function selectorByAddress({ elements: [first], address }: WritingLinks): string | undefined {
  const [written = ''] = attribute(first, 'href').split('#');
  const [path = '', query] = written.split('?');
  const [start = '', ...rest] = path.split(/(?<=\/)\d+(?=\/|$)/);
  const end = rest.at(-1);
  const actions = address.split('?')[1]?.split('&') ?? [];
  const has = (operator: string, text: string): string => `[href${operator}='${text}']`;
  const conditions = [
    end === undefined && query === undefined ? has('', path) : has('^', end === undefined ? `${path}?` : start),
    ...rest.slice(0, -1).map((middle) => has('*', middle)),
    end && (query === undefined ? has('$', end) : has('*', `${end}?`)),
    ...actions.map((pair) =>
      /=\d+$/.test(pair) ? has('*', pair.replace(/\d+$/, '')) : `:is(${has('$', pair)},${has('*', `${pair}&`)})`,
    ),
  ];
  // Only what the report itself shows is quoted, so that a selector holds no token.
  const isPlain = !address.includes('…') && /^[\p{L}\d_./:=%~-]+$/u.test(path + actions.join(''));
  return isPlain ? `a${conditions.join('')}` : undefined;
}
