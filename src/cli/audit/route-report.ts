import type { FormEntry } from '../../inspect/forms.js';
import type { LiveTool } from '../../inspect/probe.js';
import { firstOfEach, groupBy } from '../../model/collections.js';
import type { Visit } from '../crawl/crawl.js';
import type { RouteReport } from './format.js';

/** Each tool of some pages once, with every property that it has on any of them. */
export function toolsOn(visits: Visit[]): LiveTool[] {
  const approved = visits.flatMap(({ tools }) => tools.filter(({ isApproved }) => isApproved));
  return [...groupBy(approved, ({ name }) => name).values()].map((like) => {
    const [first] = like;
    const properties = Object.fromEntries(
      firstOfEach(
        like.flatMap(({ inputSchema }) => Object.entries(inputSchema.properties)),
        ([name]) => name,
      ),
    );
    return { ...first, inputSchema: { ...first.inputSchema, properties } };
  });
}

/** Each as it is on the page that has the most of its like. */
export const formsOn = (visits: Visit[]): FormEntry[] =>
  [
    ...groupBy(
      visits.flatMap(({ forms }) => forms),
      ({ key }) => key,
    ).values(),
  ].map((like) => like.reduce((most, form) => (form.labels.length > most.labels.length ? form : most)));

export const otherToolsOn = (visits: Visit[]): Visit['otherTools'] =>
  firstOfEach(
    visits.flatMap(({ otherTools }) => otherTools),
    ({ name }) => name,
  );

export function routeReport(visits: [Visit, ...Visit[]]): RouteReport {
  const [{ route, title, census }] = visits;
  return {
    route,
    pages: visits.map(({ url }) => url),
    title,
    tools: toolsOn(visits).map(({ annotations, isApproved, wholeSchema, sample, values, ...capability }) => capability),
    refused: firstOfEach(
      visits.flatMap(({ refused }) => refused),
      ({ code, label }) => `${code} ${label}`,
    ),
    otherTools: otherToolsOn(visits).map(({ inputSchema, ...tool }) => tool),
    forms: formsOn(visits),
    census,
  };
}
