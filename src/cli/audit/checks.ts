import { MARKUP } from '../../lexicon/markup.js';
import { foldCode } from '../../lexicon/match.js';
import { CLIENT_LIMITS } from '../../model/limits.js';
import { coversOrigin, isForWebMcp, parseTrialToken, type TrialToken } from '../../model/trial-token.js';
import type { Crawl, Visit } from '../crawl.js';
import type { Published } from '../published.js';
import { isLoopback } from '../target.js';
import type { Level } from './format.js';

export interface Site extends Crawl {
  published: Published;
}

export interface Check {
  id: string;
  level: Level;
  title: string;
  /** What to do about a failure. */
  fix: string;
  /** The evidence of failure, or undefined where the check does not apply. */
  run(site: Site): string[] | undefined;
}

const RENEWAL_DAYS = 30;
const DAY_MS = 86_400_000;

/** What many routes share, such as a link in the header, is one line. */
function onPages(visits: Visit[], find: (visit: Visit) => string[] | string | false): string[] {
  const routes = new Map<string, Set<string>>();
  for (const visit of visits) {
    for (const text of [find(visit) || []].flat()) routes.set(text, (routes.get(text) ?? new Set()).add(visit.route));
  }
  return [...routes].map(
    ([text, [first, ...others]]) => `${text} (on ${first}${others.length > 0 ? ` and ${others.length} more` : ''})`,
  );
}

/** An address without what differs from one link to the next: ids, and parameters that do not name the action. */
function kindOf(address: string): string {
  const [path = '', query = ''] = address.split(/[?#]/);
  const actions = [...new URLSearchParams(query)].filter(
    ([key]) => MARKUP.actionKey.test(key) || MARKUP.changes.test(foldCode(key)),
  );
  return `${path}${actions.length > 0 ? '?' : ''}${actions.map((pair) => pair.join('=')).join('&')}`.replace(
    /\d+/g,
    'N',
  );
}

const refusals = ({ refused }: Visit, codes: RegExp): string[] =>
  refused.filter(({ code }) => codes.test(code)).map(({ label, message }) => `${label}: ${message}`);

function tokensOf({ visits }: Site): TrialToken[] {
  return [...new Set(visits.flatMap(({ trialTokens }) => trialTokens))]
    .flatMap((text) => parseTrialToken(text) ?? [])
    .filter(isForWebMcp);
}

/** The token that lasts longest. A local copy of a site carries the tokens of its real origin. */
function bestToken(site: Site): TrialToken | undefined {
  const usable = tokensOf(site).filter((token) => isLoopback(site.site) || coversOrigin(token, site.site.origin));
  return usable.sort((a, b) => Number(b.expires) - Number(a.expires))[0];
}

const daysLeft = ({ expires }: TrialToken): number => (Number(expires) - Date.now()) / DAY_MS;
const dayOf = ({ expires }: TrialToken): string => expires.toISOString().slice(0, 10);

function ofOtherTools({ visits }: Site, flaw: 'exposesSecret' | 'writesWithoutHint'): string[] | undefined {
  if (!visits.some(({ otherTools }) => otherTools.length > 0)) return undefined;
  return onPages(visits, ({ otherTools }) =>
    otherTools.filter((tool) => tool[flaw]).map(({ name }) => `The tool ${name}`),
  );
}

export const CHECKS: Check[] = [
  {
    id: 'secure-origin',
    level: 'MUST',
    title: 'Pages are served securely',
    fix: 'Serve the site over HTTPS. Browsers offer WebMCP only in secure contexts.',
    run: ({ visits, site }) =>
      visits.some(({ isSecure }) => !isSecure) ? [`${site.origin} is not a secure origin`] : [],
  },
  {
    id: 'tools-permitted',
    level: 'MUST',
    title: 'No permissions policy turns tools off',
    fix: 'Remove tools=() from the Permissions-Policy response header.',
    run: ({ visits }) => onPages(visits, ({ isBlockedByPolicy }) => isBlockedByPolicy && 'The policy denies tools'),
  },
  {
    id: 'settings-valid',
    level: 'MUST',
    title: 'Settings and opt-ins are valid',
    fix: 'Correct the attributes of the wcc.js script tag, <wcc-capabilities> or <wcc-tool>, as each line says.',
    run: ({ visits }) => onPages(visits, (visit) => refusals(visit, /^(invalid_|critical_action)/)),
  },
  {
    id: 'other-tools-keep-secrets',
    level: 'MUST',
    title: 'No other tool takes a password or payment details',
    fix: 'Remove the toolname attribute from that form, or the registerTool call for that tool. Credentials and payment details must not pass through an agent.',
    run: (site) => ofOtherTools(site, 'exposesSecret'),
  },
  {
    id: 'other-tools-declare-writes',
    level: 'MUST',
    title: 'Other tools that write say so',
    fix: 'Register the tool with annotations: { consequentialHint: true }, and ask the visitor before it acts. For a toolname form, which can carry no hint, use <wcc-tool mode="confirm"> instead.',
    run: (site) => ofOtherTools(site, 'writesWithoutHint'),
  },
  {
    id: 'trial-token-valid',
    level: 'MUST',
    title: 'The origin-trial token is valid',
    fix: "Get a new WebMCP token for this origin from Chrome's origin trials site, and put it in the data-origin-trial attribute of the script tag.",
    run(site) {
      const [[any], token] = [tokensOf(site), bestToken(site)];
      if (!token) return any && [`The token is for ${any.origin}`];
      return daysLeft(token) < 0 ? [`The token expired on ${dayOf(token)}`] : [];
    },
  },
  {
    id: 'trial-token-lasts',
    level: 'SHOULD',
    title: `The origin-trial token has ${RENEWAL_DAYS} days left`,
    fix: "Renew the WebMCP token on Chrome's origin trials site, and replace it wherever the site sends it.",
    run(site) {
      const token = bestToken(site);
      if (!token || daysLeft(token) < 0) return undefined;
      return daysLeft(token) < RENEWAL_DAYS ? [`The token expires on ${dayOf(token)}`] : [];
    },
  },
  {
    id: 'script-installed',
    level: 'SHOULD',
    title: 'The script is on every page',
    fix: 'Copy wcc.js and the wcc-*.js files from the wcc-capabilities package\'s dist folder to /wcc/, and add <script defer src="/wcc/wcc.js" data-load="on-demand"></script> to the template that all pages share.',
    run: ({ visits }) =>
      visits.some(({ hasScript }) => hasScript)
        ? onPages(visits, ({ hasScript }) => !hasScript && 'It is missing')
        : ['No page has it, so it was added for this audit'],
  },
  {
    id: 'links-only-read',
    level: 'SHOULD',
    title: 'No GET link writes',
    fix: 'If getting the address changes anything, replace the link with a button in a form that submits by POST. Our tools withhold these links, but crawlers, prefetchers and other agents follow them. A link that only opens a confirmation page is fine.',
    run: ({ visits }) =>
      onPages(visits, ({ writingLinks }) =>
        writingLinks.map(({ address }) => `A link to ${kindOf(address)} looks as if it does`),
      ),
  },
  {
    id: 'search-labelled',
    level: 'SHOULD',
    title: 'Search boxes have a label',
    fix: 'Give each box a <label> or an aria-label that says what it searches, and type="search".',
    run: ({ visits }) =>
      visits.some(({ tools }) => tools.some(({ category }) => category === 'search'))
        ? onPages(visits, ({ unlabelledSearches }) =>
            unlabelledSearches.map((selector) => `The box ${selector} has no label`),
          )
        : undefined,
  },
  {
    id: 'results-readable',
    level: 'SHOULD',
    title: 'Results can be read',
    fix: 'Mark the element that holds the results with data-wcc="results", make each result one child of it with a linked title, and say "No results" in words when there are none.',
    run({ visits }) {
      const listings = visits.filter(
        ({ kind, results, address }) => (kind === 'search' && address.search) || results.hasPager || results.total,
      );
      return listings.length > 0
        ? onPages(
            listings,
            ({ results }) => results.count === 0 && !results.saysEmpty && 'No list of results was found',
          )
        : undefined;
    },
  },
  {
    id: 'few-tools',
    level: 'SHOULD',
    title: 'No page has too many tools',
    fix: `Register fewer tools on these pages: merge like tools, and leave out what agents do not need with the exclude or tools setting. Models choose badly among more than 20, and some clients turn all off past ${CLIENT_LIMITS.tools}.`,
    run: ({ visits }) =>
      onPages(visits, (visit) => {
        const count = visit.tools.length + visit.otherTools.length;
        return count > 20 ? `${count} tools` : count === 20 && refusals(visit, /^limit$/);
      }),
  },
  {
    id: 'manifest-published',
    level: 'SHOULD',
    title: '/.well-known/webmcp is published',
    fix: 'Run `npx wcc manifest SITE --out .well-known/webmcp`, and serve that file with status 200, Content-Type: application/json and Access-Control-Allow-Origin: *.',
    run: ({ published }) => published.problems,
  },
  {
    id: 'pages-load',
    level: 'SHOULD',
    title: 'Linked pages load',
    fix: 'Repair these pages, or remove the links to them.',
    run: ({ broken }) => broken.map(({ url, problem }) => `${url}: ${problem}`),
  },
  {
    id: 'tools-approved',
    level: 'SHOULD',
    title: 'The manifest approves every tool',
    fix: 'Review each tool. To approve it, run `npx wcc manifest SITE --out FILE` and publish the file; otherwise exclude it.',
    run: ({ visits, published }) =>
      published.manifest ? onPages(visits, (visit) => refusals(visit, /^unapproved_/)) : undefined,
  },
  {
    id: 'trial-token-present',
    level: 'MAY',
    title: 'Visitors get the native API',
    fix: "Register this origin for Chrome's WebMCP origin trial, and put the token in the data-origin-trial attribute of the script tag. Without one, visitors get a polyfill, which only agents that run in the page can see.",
    run: (site) =>
      tokensOf(site).length > 0
        ? []
        : isLoopback(site.site)
          ? undefined
          : ['No page sends a WebMCP origin-trial token'],
  },
  {
    id: 'searches-offered',
    level: 'MAY',
    title: 'Every search is offered',
    fix: 'If the form only reads, make it submit by GET, or name it with <wcc-tool mode="search">.',
    run: ({ visits }) => onPages(visits, (visit) => refusals(visit, /^(post_search|ambiguous)$/)),
  },
  {
    id: 'scan-complete',
    level: 'MAY',
    title: 'Pages are within the limits of the scan',
    fix: 'Split these pages, or exclude their largest parts with the exclude setting.',
    run: ({ visits }) => onPages(visits, ({ isPartial }) => isPartial && 'Only a part was scanned'),
  },
];
