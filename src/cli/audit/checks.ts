import { CLIENT_LIMITS } from '../../model/limits.js';
import { coversOrigin, isForWebMcp, parseTrialToken, type TrialToken } from '../../model/trial-token.js';
import type { Visit } from '../crawl/crawl.js';
import { isLoopback } from '../target.js';
import { flawsOn, onPages, refusals, type Check, type Evidence, type Site } from './check.js';

const RENEWAL_DAYS = 30;
const DAY_MS = 86_400_000;

function tokensOf({ visits }: Site): TrialToken[] {
  return [...new Set(visits.flatMap(({ trialTokens }) => trialTokens))]
    .flatMap((text) => parseTrialToken(text) ?? [])
    .filter(isForWebMcp);
}

/** The token that lasts longest. A local copy of a site carries the tokens of its real origin. */
function bestToken(site: Site): TrialToken | undefined {
  const scripts = site.visits.flatMap(({ scriptOrigins }) => scriptOrigins);
  const usable = tokensOf(site).filter(
    (token) => isLoopback(site.site) || coversOrigin(token, site.site.origin, scripts),
  );
  return usable.sort((a, b) => Number(b.expires) - Number(a.expires))[0];
}

const daysLeft = ({ expires }: TrialToken): number => (Number(expires) - Date.now()) / DAY_MS;
const dayOf = ({ expires }: TrialToken): string => expires.toISOString().slice(0, 10);

function ofOtherTools({ visits }: Site, flaw: 'exposesSecret' | 'writesWithoutHint'): Evidence[] | undefined {
  if (!visits.some(({ otherTools }) => otherTools.length > 0)) return undefined;
  return onPages(visits, ({ otherTools }) =>
    otherTools.filter((tool) => tool[flaw]).map(({ name }) => `The tool ${name}`),
  );
}

/** A hint in a shared layout rightly matches nothing on some pages. Which pages have it, only its faults tell. */
function faultyHints(visits: Visit[]): Evidence[] {
  const isIdle = ({ text }: Evidence): boolean => text.includes('matches nothing');
  return onPages(visits, (visit) => refusals(visit, /^invalid_hint$/)).filter(
    (fault) => !isIdle(fault) || visits.every((visit) => refusals(visit, /^invalid_hint$/).includes(fault.text)),
  );
}

export const CHECKS: Check[] = [
  {
    id: 'secure-origin',
    level: 'MUST',
    title: 'Pages are served securely',
    problem: 'The site is not served over HTTPS',
    fix: 'Serve the site over HTTPS. Browsers offer WebMCP only in secure contexts.',
    run: ({ visits, site }) =>
      visits.some(({ isSecure }) => !isSecure) ? [`${site.origin} is not a secure origin`] : [],
  },
  {
    id: 'tools-permitted',
    level: 'MUST',
    title: 'No response header turns tools off',
    problem: 'A response header turns tools off',
    fix: 'Remove tools=() from the Permissions-Policy response header, and send no Origin-Agent-Cluster: ?0.',
    run: ({ visits }) =>
      onPages(visits, ({ isBlockedByPolicy, isUnregistered }) =>
        isBlockedByPolicy
          ? 'The policy denies tools'
          : isUnregistered && 'The browser takes no tool, as under Origin-Agent-Cluster: ?0',
      ),
  },
  {
    id: 'settings-valid',
    level: 'MUST',
    title: 'Settings and opt-ins are valid',
    problem: 'A setting, opt-in or hint is invalid',
    fix: 'Correct the attributes of the wcc.js script tag, <wcc-capabilities>, <wcc-tool> or <wcc-hint>, as each line says.',
    run: ({ visits }) => [
      ...onPages(visits, (visit) => refusals(visit, /^(invalid_(?!hint)|critical_action)/)),
      ...faultyHints(visits),
    ],
  },
  {
    id: 'other-tools-keep-secrets',
    level: 'MUST',
    title: 'No other tool takes a password or payment details',
    problem: 'Another tool takes a password or payment details',
    fix: 'Remove the toolname attribute from that form, or the registerTool call for that tool. Credentials and payment details must not pass through an agent.',
    run: (site) => ofOtherTools(site, 'exposesSecret'),
  },
  {
    id: 'other-tools-declare-writes',
    level: 'MUST',
    title: 'Other tools that write say so',
    problem: 'Another tool writes without saying so',
    fix: 'Register the tool with annotations: { consequentialHint: true }, and ask the visitor before it acts. For a toolname form, which can carry no hint, use <wcc-tool mode="confirm"> instead.',
    run: (site) => ofOtherTools(site, 'writesWithoutHint'),
  },
  {
    id: 'trial-token-valid',
    level: 'MUST',
    title: 'The origin-trial token is valid',
    problem: 'The origin-trial token does not work',
    fix: "Get a new WebMCP token for this origin from Chrome's origin trials site, and put it in the data-origin-trial attribute of the script tag.",
    run(site) {
      const [[any], token] = [tokensOf(site), bestToken(site)];
      const isCut = site.visits.some(({ trialTokens }) => trialTokens.some((text) => !parseTrialToken(text)));
      if (!token)
        return any
          ? [`The token is for ${any.origin}`]
          : isCut
            ? ['The token cannot be read. Copy it again, whole']
            : undefined;
      return daysLeft(token) < 0 ? [`The token expired on ${dayOf(token)}`] : [];
    },
  },
  {
    id: 'trial-token-lasts',
    level: 'SHOULD',
    title: `The origin-trial token has ${RENEWAL_DAYS} days left`,
    problem: 'The origin-trial token expires soon',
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
    problem: 'The script tag is missing',
    fix: 'Run `npx wcc copy FOLDER` for the folder that the site serves as /wcc/, and add <script defer src="/wcc/wcc.js"></script> first in the head of the template that all pages share.',
    run: ({ visits }) =>
      visits.some(({ hasScript }) => hasScript)
        ? onPages(visits, ({ hasScript }) => !hasScript && 'It is missing')
        : ['No page has it, so it was added for this audit'],
  },
  {
    id: 'script-runs-first',
    level: 'SHOULD',
    title: "The script runs before the page's own",
    problem: 'A script runs before wcc.js, so it can send requests that cannot be checked',
    fix: 'Move the wcc.js script tag to the top of the head, before every other script, and remove its defer attribute.',
    run: ({ visits }) =>
      visits.some(({ hasScript }) => hasScript)
        ? onPages(visits, ({ earlierScript }) => earlierScript !== undefined && `${earlierScript} runs first`)
        : undefined,
  },
  {
    id: 'links-only-read',
    level: 'SHOULD',
    title: 'No GET link writes',
    problem: 'Some links look as if they change data',
    fix: 'If getting the address changes anything, replace the link with a button in a form that submits by POST. Our tools withhold these links, but crawlers, prefetchers and other agents follow them. A link that only opens a confirmation page is fine. Only if you have read its handler, and it only reads, add the hint that is given for it.',
    run: ({ visits }) => flawsOn(visits, 'writing link'),
  },
  {
    id: 'search-labelled',
    level: 'SHOULD',
    title: 'Search boxes have a label',
    problem: 'A search box has no label',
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
    problem: 'Agents cannot read the results',
    fix: 'Add <wcc-hint as="results">, whose for attribute selects the element that holds the results. Or make each result one child of it with a linked title, and say "No results" in words when there are none.',
    run({ visits }) {
      const listings = visits.filter(
        ({ kind, results, address }) =>
          (kind === 'search' && address.search) || results.hasPager || (results.total ?? 0) > 1,
      );
      return listings.length > 0 ? flawsOn(listings, 'no results') : undefined;
    },
  },
  {
    id: 'few-tools',
    level: 'SHOULD',
    title: 'No page has too many tools',
    problem: 'A page has too many tools',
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
    problem: 'The manifest is not published',
    fix: 'Run `npx wcc manifest SITE --out MANIFEST`, and serve that file at /.well-known/webmcp with status 200, Content-Type: application/json and Access-Control-Allow-Origin: *.',
    run: ({ published }) => (published.isUnknown ? 'unknown' : published.problems),
  },
  {
    id: 'pages-load',
    level: 'SHOULD',
    title: 'Linked pages load',
    problem: 'Some linked pages do not load',
    fix: 'Repair these pages, or remove the links to them.',
    run: ({ broken }) =>
      broken.map(({ url, problem, from }) => ({
        text: `${url}: ${problem}`,
        page: from,
        routes: from === undefined ? undefined : [from],
      })),
  },
  {
    id: 'tools-approved',
    level: 'SHOULD',
    title: 'The manifest approves every tool',
    problem: 'The manifest does not approve some tools',
    fix: 'Review each tool. To approve it, run `npx wcc manifest SITE --out MANIFEST` and publish the file; otherwise exclude it.',
    run: ({ visits, published }) =>
      published.manifest ? onPages(visits, (visit) => refusals(visit, /^unapproved_/)) : undefined,
  },
  {
    id: 'trial-token-present',
    level: 'MAY',
    title: 'Visitors get the native API',
    problem: 'Visitors get only the polyfill',
    fix: "Register this origin for Chrome's WebMCP origin trial, and put the token in the data-origin-trial attribute of the script tag. Without one, visitors get a polyfill, which only a script in the page can see.",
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
    problem: 'A search is withheld',
    fix: 'If the form only reads, make it submit by GET, or name it with <wcc-tool mode="search">.',
    run: ({ visits }) => onPages(visits, (visit) => refusals(visit, /^(post_search|ambiguous)$/)),
  },
  {
    id: 'names-meaningful',
    level: 'MAY',
    title: "Filters' names say what they mean",
    problem: 'Some filters have names that mean nothing',
    fix: 'Find each control in the source, and work out what it narrows. Give it a visible label. Or add its hint, with a short snake_case name in place of NAME, such as max_price, and one sentence in place of DESCRIPTION.',
    run: ({ visits }) =>
      visits.some(({ tools }) => tools.some(({ category }) => category === 'filter'))
        ? flawsOn(visits, 'vague name')
        : undefined,
  },
  {
    id: 'scan-complete',
    level: 'MAY',
    title: 'Pages are within the limits of the scan',
    problem: 'Some pages are too large to scan whole',
    fix: 'Split these pages, or exclude their largest parts with the exclude setting.',
    run: ({ visits }) => onPages(visits, ({ isPartial }) => isPartial && 'Only a part was scanned'),
  },
];
