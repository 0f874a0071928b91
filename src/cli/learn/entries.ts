// From what the trials have shown to the entries of the file.
import type { Control } from '../../inspect/learning/controls.js';
import { hasHashRoute } from '../../dom/params.js';
import { groupBy } from '../../model/collections.js';
import type { LearnedEntry } from '../../model/learned.js';
import type { Routes } from '../crawl/routes.js';
import { isSameControl, type Exploration, type Means, type Outcome, type Sighting } from './explore.js';
import { withoutNames } from './privacy.js';

const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export const keyOfEntry = ({ as, for: selector, label = '' }: LearnedEntry): string => [as, label, selector].join('\n');

const has = ({ survey }: Sighting, control: Control): boolean =>
  survey.controls.some((each) => isSameControl(each, control));

function entryOf({ control, path, as, needs }: Outcome, sightings: Sighting[], routes: Routes): LearnedEntry | [] {
  if (!as || (control.isOffered && as !== 'writes')) return [];
  const patternOf = ({ survey }: Sighting): string => routes.patternOf(new URL(survey.url));
  const isEverywhere = control.isShared || control.isOffered;
  const paths = isEverywhere ? sightings.filter((each) => has(each, control)).map(patternOf) : [path];
  const pages = sightings.filter((each) => each.spot.presses.length === 0 && paths.includes(patternOf(each)));
  const hasViews = sightings.some(({ survey }) => hasHashRoute(new URL(survey.url)));
  // The last page has no next one.
  const isAlways = as !== 'next' && !hasViews && pages.every((each) => has(each, control));
  return {
    as,
    for: control.for,
    label: control.label,
    paths,
    ...(needs[0] && { needs }),
    ...(!isAlways && { sometimes: true }),
  };
}

/** One entry for each control, in an order that does not depend on the crawl's. */
export function entriesOf(
  { outcomes, sightings }: Exploration,
  others: LearnedEntry[],
  { crawl: { routes }, isSignedIn, ownNames }: Means,
): LearnedEntry[] {
  const publicly = (path: string): string => (isSignedIn ? withoutNames(path, ownNames) : path);
  const all = [...outcomes.flatMap((outcome) => entryOf(outcome, sightings, routes)), ...others];
  return [...groupBy(all, (entry) => keyOfEntry(entry) + (entry.needs ?? []).join())]
    .sort(([a], [b]) => byText(a, b))
    .map(([, like]) => ({
      ...like[0],
      paths: [...new Set(like.flatMap(({ paths }) => paths.map(publicly)))].sort(),
      ...(like.some(({ sometimes }) => sometimes) && { sometimes: true }),
    }));
}
