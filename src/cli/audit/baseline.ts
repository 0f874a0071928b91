import type { LiveTool } from '../../inspect/probe.js';
import { changesFrom, contractOf, typesOf } from '../../model/contract.js';
import { inAgreedTerms, isAllRecent, isFromEarlierScan } from '../../model/history.js';
import type { Visit } from '../crawl.js';
import type { Audit, Baseline, Change } from './format.js';

type Tool = Baseline['routes'][number]['tools'][number];

const withoutPlaces = (evidence: string): string => evidence.replace(/ \(on .*\)$/, '');

function findingChanges(before: Baseline, now: Audit): Change[] {
  return now.findings.flatMap(({ id, title, status, evidence }): Change[] => {
    const old = before.findings.find((finding) => finding.id === id);
    const detail = `${id}: ${title}`;
    if ((old?.status === 'fail') !== (status === 'fail'))
      return [{ kind: status === 'fail' ? 'now_failing' : 'fixed', detail }];
    const known = new Set(old?.evidence.map(withoutPlaces));
    return evidence
      .filter((line) => !known.has(withoutPlaces(line)))
      .map((line) => ({ kind: 'evidence_added', detail: `${id}: ${line}` }));
  });
}

function toolChanges(route: string, before: Tool[], now: LiveTool[], isEarlier: boolean): Change[] {
  const change = (kind: Change['kind'], name: string): Change => ({ kind, detail: `${name} on ${route}` });
  return [
    ...now.flatMap(({ name, inputSchema, risk, history }) => {
      const old = before.find((tool) => tool.name === name);
      if (!old) return isEarlier && isAllRecent(inputSchema, history) ? [] : change('tool_added', name);
      const agreed = contractOf(old.inputSchema, old.risk.level);
      const properties = inAgreedTerms(agreed.properties, typesOf(inputSchema), history, isEarlier);
      return changesFrom(agreed, { properties, risk: risk.level }).length > 0 ? change('tool_changed', name) : [];
    }),
    ...before
      .filter(({ name }) => !now.some((tool) => tool.name === name))
      .map(({ name }) => change('tool_removed', name)),
  ];
}

export function changesSince(before: Baseline, now: Audit, visits: Visit[]): Change[] {
  const routes = now.routes.flatMap(({ route }): Change[] => {
    const tools = visits.find((visit) => visit.route === route)?.tools.filter(({ isApproved }) => isApproved) ?? [];
    const old = before.routes.find((each) => each.route === route);
    return old
      ? toolChanges(route, old.tools, tools, isFromEarlierScan(before))
      : [{ kind: 'route_added', detail: route }];
  });
  const gone = before.routes.filter(({ route }) => !now.routes.some((each) => each.route === route));
  return [
    ...findingChanges(before, now),
    ...routes,
    ...gone.map(({ route }): Change => ({ kind: 'route_removed', detail: route })),
  ];
}
