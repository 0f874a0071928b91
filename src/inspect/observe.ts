import { actionAddress, loadOfForm } from '../act/gate/loads.js';
import { currentAddress, parseAddress } from '../dom/address.js';
import { attribute, fromDocument, query } from '../dom/node.js';
import { scriptOrigins, scriptsBeforeOurs } from '../dom/scripts.js';
import { finish } from '../dom/steps.js';
import type { Refusal } from '../model/report.js';
import { shorten, tidy } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { listingOf } from '../read/results.js';
import type { Findings } from '../runtime/selection.js';
import type { SharedRuntime } from '../runtime/shared.js';
import { judgeAddress } from '../safety/address-rules.js';
import { judgeLink } from '../safety/link-rules.js';
import { publicAddress } from '../safety/redact.js';
import { withoutSecrets } from '../safety/secrets.js';
import { sampleWord } from '../tools/sample.js';
import { namesOf } from '../tree/names.js';
import { bodyOf } from '../tree/page-tree.js';
import { textOf } from '../tree/text.js';
import { trialTokensInPage } from '../webmcp/context.js';
import { censusOf, type CensusRow } from './census.js';
import { isBlockedByPolicy } from './diagnose.js';
import { exposureOf } from './exposure.js';
import { formsOf, type FormEntry } from './forms.js';
import { flawsOf, type Flaw } from './mendable.js';
import { selectorFor } from './selector.js';

/** What an audit needs to know about one page, as plain data. */
export interface Observation {
  url: string;
  title: string;
  description: string;
  isSecure: boolean;
  isBlockedByPolicy: boolean;
  /** Whether the browser has taken none of the tools that the page offers. */
  isUnregistered: boolean;
  isPartial: boolean;
  isSignedIn: boolean;
  manifestLink: string | undefined;
  trialTokens: string[];
  scriptOrigins: string[];
  /** The first script that runs before our tag, if one does. */
  earlierScript: string | undefined;
  refused: Refusal[];
  census: CensusRow[];
  forms: FormEntry[];
  textLength: number;
  /** Safe addresses to go on to, with where each was found. */
  leads: { url: string; kind: 'link' | 'result' | 'search' }[];
  results: { count: number; saysEmpty: boolean; total: number | undefined; hasPager: boolean };
  flaws: Flaw[];
  unlabelledSearches: string[];
}

const MOST_LEADS = 5000;

/** A results page has no link to it, so its address is worked out from the form. */
function searchLeads({ searches, page }: Offer): Observation['leads'] {
  return searches.flatMap(({ box, posts }) => {
    const [form, name] = [box?.form.element, box && attribute(box.field.element, 'name')];
    if (
      posts ||
      !name ||
      !(form instanceof HTMLFormElement) ||
      !attribute(form, 'action') ||
      !/^http/.test(actionAddress(form).protocol)
    )
      return [];
    const { url } = loadOfForm(form, null, false);
    url.searchParams.set(name, sampleWord(page));
    return judgeAddress(url, { here: page.tree.url, isSignedIn: () => false }) ? [] : { url: url.href, kind: 'search' };
  });
}

export function linkLeads({ page, filters }: Offer): Observation['leads'] {
  // Facets and pagers lead back to the same route.
  const own = new Set([
    ...(page.pager?.elements ?? []),
    ...filters.flatMap(({ properties }) =>
      properties.flatMap(({ field }) => field.choices.map(({ element }) => element)),
    ),
  ]);
  return page.inventory.links.slice(0, MOST_LEADS).flatMap((link) => {
    const { url } = page.link(link);
    if (!url || own.has(link) || judgeLink(page, link, 'navigate')) return [];
    return { url: url.href, kind: page.list?.isClear && page.list.holds(link) ? 'result' : 'link' };
  });
}

function unlabelledSearches({ searches, page: { tree } }: Offer): string[] {
  const isNamed = (box: Element): boolean => namesOf(tree, box).length > 0;
  return searches.flatMap(({ box }) =>
    box && !isNamed(box.field.element) ? (selectorFor([box.field.element]) ?? 'input') : [],
  );
}

function nameOfScript({ src }: HTMLScriptElement): string {
  const url = src ? parseAddress(src) : undefined;
  return url ? publicAddress(url, currentAddress()) : 'An inline script';
}

export function observe(runtime: SharedRuntime, findings: Findings, isUnregistered: boolean): Observation {
  const { offer } = findings;
  const { page } = offer;
  const { tools, withheld } = exposureOf(findings, runtime.basis);
  const { items, saysEmpty, total } = finish(listingOf(page));
  const stated = (selector: string, name: string): string =>
    attribute(query(document, selector) ?? bodyOf(page.tree), name);
  return {
    url: location.origin + publicAddress(page.tree.url, page.tree.url),
    title: shorten(withoutSecrets(tidy(fromDocument(document, 'title'))), 120),
    description: shorten(withoutSecrets(tidy(stated('meta[name=description i]', 'content'))), 300),
    isSecure: isSecureContext,
    isBlockedByPolicy: isBlockedByPolicy(),
    isUnregistered,
    isPartial: page.partial,
    isSignedIn: page.isSignedIn(),
    manifestLink: (query(document, 'link[rel~=webmcp i]') as HTMLLinkElement | undefined)?.href,
    trialTokens: trialTokensInPage(),
    scriptOrigins: scriptOrigins(),
    earlierScript: scriptsBeforeOurs().map((script) => nameOfScript(script as HTMLScriptElement))[0],
    refused: withheld.map(({ label, code, message, risk, count }) => ({ label, code, message, risk, count })),
    census: censusOf(
      offer,
      tools.map(({ name }) => name),
    ),
    forms: formsOf(offer),
    textLength: textOf(page.tree, bodyOf(page.tree), { limit: 1000 }).length,
    leads: [...searchLeads(offer), ...linkLeads(offer)],
    // A post has a next one too, but no page numbers.
    results: {
      count: items.length,
      saysEmpty,
      total,
      hasPager: page.pager?.run !== undefined,
    },
    flaws: flawsOf(offer),
    unlabelledSearches: unlabelledSearches(offer),
  };
}
