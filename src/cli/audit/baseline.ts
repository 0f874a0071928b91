// What has changed since an earlier audit. Nothing that this crawl did not see is fixed or removed.
import type { FormEntry } from '../../inspect/forms.js';
import { groupBy } from '../../model/collections.js';
import { changesFrom, contractOf, excessOver } from '../../model/contract.js';
import { publicAddress } from '../../safety/redact.js';
import { hasChecked, overlap } from '../crawl/coverage.js';
import type { Crawl, Visit } from '../crawl/crawl.js';
import { withoutRoutes } from './findings.js';
import { describeForm, formChanges } from './form-changes.js';
import type { Audit, Baseline, Change, Finding } from './format.js';
import { formsOn, otherToolsOn, toolsOn } from './route-report.js';

const MOST_NAMED = 20;

type OldRoute = Baseline['routes'][number];

/** A change on one route. The same one on several routes is reported once. */
interface Local {
  kind: Change['kind'];
  what: string;
  route: string;
}

/** The first release wrote `N` for each number. */
const identityOf = (evidence: string): string => withoutRoutes(evidence).replace(/\d+/g, 'N');

const pathOf = (page: string): string => page.replace(/^\w+:\/\/[^/]*|\?.*/g, '');

const routesOf = ({ routes }: Baseline): string[] => routes.map(({ route }) => route);

/** A link to a page that was broken is mended if that page loads, or if the page that had the link no longer does. */
function isLinkMended(evidence: string, from: string, visits: Visit[]): boolean {
  const path = pathOf(evidence.replace(/: .*/, ''));
  const linking = visits.filter(({ url }) => !from || pathOf(url) === pathOf(from));
  const isLinked = linking.some(({ leads }) => leads.some(({ url }) => pathOf(url) === path));
  return visits.some(({ url }) => pathOf(url) === path) || (linking.length > 0 && !isLinked);
}

function isSeenAgain(
  old: Baseline['findings'][number],
  before: Baseline,
  { coverage }: Audit,
  visits: Visit[],
): boolean {
  const { id, evidence, pages = [] } = old;
  if (id === 'pages-load')
    return coverage.isComplete && evidence.every((line, index) => isLinkMended(line, pages[index] ?? '', visits));
  // The first release named only one of the routes.
  if (!old.routes && !coverage.isComplete && evidence.some((line) => / more\)?$/.test(line))) return false;
  const routes = old.routes ?? evidence.flatMap((line) => /\(on (\S+)/.exec(line)?.[1]?.replace(/\)$/, '') ?? []);
  const isLeftOut = (page: string): boolean =>
    !visits.some(({ url }) => pathOf(url) === pathOf(page)) &&
    coverage.seen.some((route) => overlap(route, pathOf(page)));
  return (
    routes.every((route) => hasChecked(coverage, route, routesOf(before))) && !pages.filter(Boolean).some(isLeftOut)
  );
}

function findingChanges(
  before: Baseline,
  now: Audit,
  visits: Visit[],
  { id, title, problem, status, evidence }: Finding,
): Change[] {
  const old = before.findings.find((finding) => finding.id === id);
  // A check that the earlier release did not have shows no change of the site.
  if (!old) return [];
  if (old.status !== 'fail') return status === 'fail' ? [{ kind: 'now_failing', detail: `${id}: ${problem}` }] : [];
  if (status !== 'fail')
    return [
      {
        kind: status !== 'not_checked' && isSeenAgain(old, before, now, visits) ? 'fixed' : 'not_checked',
        detail: `${id}: ${title}`,
      },
    ];
  const known = new Set(old.evidence.map(identityOf));
  // Past the end of a list that was cut, nothing tells what is new.
  if (known.has('and N more')) return [];
  return evidence
    .filter((line) => !known.has(identityOf(line)))
    .map((line) => ({ kind: 'evidence_added', detail: `${id}: ${line}` }));
}

function toolChanges(old: OldRoute, visits: Visit[], isAllSeen: boolean): Omit<Local, 'route'>[] {
  const [own, others] = [toolsOn(visits), otherToolsOn(visits)];
  const has = (tools: { name: string }[], name: string): boolean => tools.some((tool) => tool.name === name);
  const changed = own.flatMap(({ name, inputSchema, risk }): Omit<Local, 'route'> | [] => {
    const earlier = old.tools.find((tool) => tool.name === name);
    if (!earlier) return { kind: 'tool_added', what: name };
    const agreed = contractOf(earlier.inputSchema, earlier.risk.level);
    const live = contractOf(inputSchema, risk.level);
    if (changesFrom(agreed, live).length === 0) return [];
    return { kind: isAllSeen || excessOver(agreed, live).length > 0 ? 'tool_changed' : 'not_checked', what: name };
  });
  return [
    ...changed,
    ...others
      .filter(({ name }) => !has(old.otherTools, name))
      .map(({ name }) => ({ kind: 'tool_added' as const, what: name })),
    ...[...old.tools, ...old.otherTools]
      .filter(({ name }) => !has([...own, ...others], name))
      .map(({ name }) => ({ kind: isAllSeen ? ('tool_removed' as const) : ('not_checked' as const), what: name })),
  ];
}

function changesOn(old: OldRoute, all: Visit[], before: Baseline, { coverage }: Audit): Local[] {
  const { route } = old;
  const here = all.filter((visit) => visit.route === route);
  const paths = old.pages.map(pathOf);
  const found =
    here.length > 0
      ? here
      : all.filter(
          (visit) => overlap(visit.route, route) && (route.includes('*') || paths.includes(pathOf(visit.url))),
        );
  if (found.length === 0)
    return [
      {
        kind:
          hasChecked(coverage, route, routesOf(before)) && !coverage.seen.some((seen) => overlap(seen, route))
            ? 'route_removed'
            : 'not_checked',
        what: '',
        route,
      },
    ];
  const visits = old.forms ? found : found.slice(0, 1);
  const isAllSeen =
    hasChecked(coverage, route) &&
    (old.forms ? paths : paths.slice(0, 1)).every((path) => visits.some(({ url }) => pathOf(url) === path));
  const tools = toolChanges(old, visits, isAllSeen);
  return [
    ...tools,
    ...formChanges(
      old,
      formsOn(visits),
      tools.map(({ what }) => what),
      isAllSeen,
    ),
  ].map((change) => ({ ...change, route }));
}

export function changesSince(before: Baseline, now: Audit, visits: Visit[]): Change[] {
  const isAmong = (known: (string | undefined)[], route: string): boolean =>
    known.some(
      (old) => old === route || (old !== undefined && overlap(old, route) && !now.coverage.seen.includes(old)),
    );
  const missed = before.coverage?.gaps.map(({ route }) => route) ?? [];
  const fresh = now.routes.filter(({ route }) => !isAmong(routesOf(before), route));
  const added = fresh.map(({ route }): Change =>
    isAmong(missed, route)
      ? { kind: 'not_checked', detail: `${route}, which the baseline did not see` }
      : { kind: 'route_added', detail: route },
  );
  // The header's search box is on a new page too, and is no news.
  const isNews = ({ key }: FormEntry): boolean =>
    before.routes.filter(({ forms }) => forms?.some((form) => form.key === key)).length <= before.routes.length / 2;
  const local = [
    ...before.routes.flatMap((old) => changesOn(old, visits, before, now)),
    ...fresh
      .filter(({ route }) => !isAmong(missed, route))
      .flatMap(({ route, forms }) =>
        forms.filter(isNews).map((form): Local => ({ kind: 'form_added', what: describeForm(form), route })),
      ),
  ];
  const grouped = [...groupBy(local, ({ kind, what, route }) => `${kind} ${what || route}`).values()].map(
    (like): Change => {
      const [{ kind, what }] = like;
      const routes = like.map(({ route }) => route).join(', ');
      return { kind, detail: what ? `${what} on ${routes}` : routes };
    },
  );
  return [...now.findings.flatMap((finding) => findingChanges(before, now, visits, finding)), ...grouped, ...added];
}

/** A crawl visits only a few pages of each route, and another may have a form that those lack. */
export const notComparedIn = ({ unvisited, site }: Crawl): Audit['notCompared'] =>
  [...unvisited()].map(([route, urls]) => ({
    route,
    count: urls.length,
    pages: urls.slice(0, MOST_NAMED).map((url) => publicAddress(url, site)),
  }));

/** An HTML report holds its audit as JSON. */
export const auditIn = (text: string): string =>
  /^\s*<[^]*?<script type="application\/json" id="audit">([^<]*)</.exec(text)?.[1] ?? text;
