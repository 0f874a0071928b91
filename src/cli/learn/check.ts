// `wcc learn --check`: which of a file's entries a new run does not bear out.
import type { Learned, LearnedEntry, LearnedListing } from '../../model/learned.js';
import { hasChecked, overlap } from '../crawl/coverage.js';
import { keyOfEntry } from './entries.js';
import { isSameControl } from './explore.js';
import type { Lesson } from './learn.js';

export interface Misfit {
  entry: string;
  detail: string;
  /** False where this run could not try it. */
  isChecked: boolean;
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function misfitOfEntry(entry: LearnedEntry, lesson: Lesson): Misfit | [] {
  const { learned, outcomes, coverage, isCut, stoppedAtLoad } = lesson;
  const now = learned.entries.filter(
    (each) => keyOfEntry(each) === keyOfEntry(entry) && isSame(each.needs, entry.needs),
  );
  const lost = entry.paths.filter((path) => !now.some(({ paths }) => paths.some((each) => overlap(each, path))));
  if (lost.length === 0) return [];
  const outcome = outcomes.find(
    ({ control, path, writes }) =>
      isSameControl(control, entry) && (control.isShared || lost.includes(path) || writes[0]),
  );
  const name = `${entry.as} ${entry.label ? `"${entry.label}"` : entry.for}`;
  const misfit = (detail: string, isChecked = true): Misfit => ({ entry: name, detail, isChecked });
  const isBehindSocket = stoppedAtLoad.some(({ request }) => request.startsWith('SOCKET')) && !outcome;
  const mayNeed = entry.as === 'writes' || entry.needs !== undefined;
  if (
    mayNeed &&
    (isBehindSocket || (outcome?.stopped[0] && (entry.as === 'writes' || isSame(outcome.stopped, entry.needs))))
  )
    return misfit('its requests were stopped. Check it with --disposable', false);
  if (outcome?.writes[0]) return misfit(`it now ${outcome.writes.join(', and ')}`);
  const requests = [...(outcome?.stopped ?? []), ...(outcome?.needs ?? [])];
  if (outcome) return misfit(requests[0] ? `it now sends ${requests.join(', ')}` : 'it no longer does that');
  const isThere = lesson.sightings.some(({ survey }) =>
    survey.controls.some((control) => isSameControl(control, entry)),
  );
  if (isThere && lesson.untried > 0) return misfit('it is there, but was not tried', false);
  const wasSeen = !isCut && lost.some((path) => hasChecked(coverage, path));
  return misfit(wasSeen ? `${entry.for} is not on ${lost.join(', ')}` : 'its page was not seen', wasSeen);
}

function misfitsOfListing({ name, address, properties }: LearnedListing, { learned, isCut }: Lesson): Misfit[] {
  const now = learned.listings.find((each) => each.address === address);
  if (!now) return [{ entry: name, detail: `${address} no longer gives that list`, isChecked: !isCut }];
  return properties.flatMap(({ choices = {}, ...property }) => {
    const { choices: live = {}, ...current } = now.properties.find((each) => each.name === property.name) ?? {};
    const isKept = Object.entries(property).every(([key, value]) => isSame(value, Reflect.get(current, key)));
    const gone = Object.keys(choices).filter((label) => !isSame(choices[label], live[label]));
    const detail = isKept
      ? gone[0] && `these choices are gone, or have changed: ${gone.join(', ')}`
      : 'the address no longer takes it';
    return detail ? { entry: `${name}: ${property.name}`, detail, isChecked: !isCut } : [];
  });
}

export const misfitsOf = ({ listings, entries }: Learned, lesson: Lesson): Misfit[] => [
  ...listings.flatMap((listing) => misfitsOfListing(listing, lesson)),
  ...entries.flatMap((entry) => misfitOfEntry(entry, lesson)),
];
