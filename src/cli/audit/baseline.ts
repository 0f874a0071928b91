import { changesFrom, contractOf, type Contract } from '../../model/contract.js';
import type { Audit, Baseline, Change } from './format.js';

type Tool = Baseline['routes'][number]['tools'][number];

const contractIn = ({ inputSchema, risk }: Tool): Contract => contractOf(inputSchema, risk.level);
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

function toolChanges(route: string, before: Tool[], now: Tool[]): Change[] {
  const change = (kind: Change['kind'], { name }: Tool): Change => ({ kind, detail: `${name} on ${route}` });
  return [
    ...now.flatMap((tool) => {
      const old = before.find(({ name }) => name === tool.name);
      if (!old) return change('tool_added', tool);
      return changesFrom(contractIn(old), contractIn(tool)).length > 0 ? change('tool_changed', tool) : [];
    }),
    ...before.filter(({ name }) => !now.some((tool) => tool.name === name)).map((tool) => change('tool_removed', tool)),
  ];
}

export function changesSince(before: Baseline, now: Audit): Change[] {
  const routes = now.routes.flatMap(({ route, tools }): Change[] => {
    const old = before.routes.find((each) => each.route === route);
    return old ? toolChanges(route, old.tools, tools) : [{ kind: 'route_added', detail: route }];
  });
  const gone = before.routes.filter(({ route }) => !now.routes.some((each) => each.route === route));
  return [
    ...findingChanges(before, now),
    ...routes,
    ...gone.map(({ route }): Change => ({ kind: 'route_removed', detail: route })),
  ];
}
