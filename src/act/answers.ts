import { countsOf } from '../controls/field.js';
import type { Page } from '../detect/page.js';
import { routeOf } from '../dom/address.js';
import { isConnected } from '../dom/node.js';
import { finish, type Steps } from '../dom/steps.js';
import type { Answer } from '../model/answer.js';
import { LIMITS } from '../model/limits.js';
import { digest } from '../model/text.js';
import { hasCounts } from '../read/counts.js';
import { sizeOf } from '../read/fit.js';
import { placeOf, type Place } from '../read/place.js';
import { identityOf, listingOf, resultsAnswer, type Listing, type Window } from '../read/results.js';
import { isApproved, perTab, type Call } from './call.js';
import { newMenu } from './new-menu.js';
import { inSlices } from './witness/look.js';
import type { Snapshot } from './witness/snapshot.js';

const MOST_REPORTED = 500;
const MOST_SIDE_LISTS = 100;
const MOST_COUNT_CHARS = 150;

export const placeFor = (call: Call, page: Page): Place => placeOf(page, call.memory.get().hiddenValues);

export const addressDigest = ({ tree }: Page): string => digest(tree.url.pathname + tree.url.search);

/** The routes whose results an action has changed without a change of the address, which no longer leads to them. */
const unaddressedIn = perTab(() => new Set<string>());

export const noteUnaddressed = (call: Call, page: Page): void => void unaddressedIn(call).add(routeOf(page.tree.url));

export function rememberSideLists({ memory }: Call, { list }: Page): void {
  const sideLists = [...new Set([...(list?.rivals ?? []), ...(memory.get().sideLists ?? [])])];
  if (list?.rivals?.length) memory.update({ sideLists: sideLists.slice(0, MOST_SIDE_LISTS) });
}

/** The counts beside a filter's choices, where they are few enough to come with every list. */
function countsIn(call: Call, { offer: { page, filters }, listing }: Snapshot): Pick<Answer, 'counts'> {
  let room = MOST_COUNT_CHARS;
  const counted = (page.list?.popup ? [] : filters).flatMap(({ name: tool, properties }) =>
    properties.flatMap(({ name, field }): [string, Record<string, number>][] => {
      const counts =
        call.registeredName(tool) &&
        isApproved(call, tool, name) &&
        hasCounts(field, listing) &&
        countsOf(field.choices);
      const size = counts ? sizeOf([name, counts]) : Infinity;
      return counts && size < room && (room -= size) ? [[name, counts]] : [];
    }),
  );
  return counted.length > 0 ? { counts: Object.fromEntries(counted) } : {};
}

interface ResultsRequest extends Partial<Window> {
  extras?: Partial<Answer>;
  isLoading?: boolean;
}

/** Answers with results, and remembers them so that `open_result` means what the agent saw. */
export async function answerWithResults(call: Call, now: Snapshot, request: ResultsRequest = {}): Promise<Answer> {
  const { offset = 0, maxChars = LIMITS.answerChars, isLoading = false } = request;
  const { listing } = now;
  const { page } = listing;
  const isUnaddressed = page.tree.document === document && unaddressedIn(call).has(routeOf(page.tree.url));
  const around = offset > 0 ? {} : { ...countsIn(call, now), ...(await newMenu(call, page, maxChars)) };
  const extras = { ...request.extras, ...around, ...(isUnaddressed && { url: undefined }) };
  const read = (from: Listing): Steps<Answer> =>
    resultsAnswer(from, placeFor(call, from.page), { ...request, offset, maxChars }, extras, isLoading);
  const sliced = await inSlices(read(listing));
  // A page that has redrawn its list in the meantime is read once more, in one task.
  const isWhole = listing.items
    .slice(listing.window ? 0 : offset, offset + MOST_REPORTED)
    .every(([element]) => isConnected(element));
  const answer = isWhole ? sliced : finish(read(finish(listingOf(finish(call.survey()).page))));

  rememberSideLists(call, page);
  const { reported, lists } = call.memory.get();
  const address = addressDigest(page);
  const earlier =
    offset > 0 && reported?.address === address ? Object.entries(reported.items).slice(-MOST_REPORTED) : [];
  const given = (answer.results?.items ?? []).map((item) => [item.position, identityOf(item)] as const);
  // A list with no class looks like any other.
  const signature = page.list?.isClear && /\.\w/.test(page.list.signature) && page.list.signature;
  call.memory.update({
    reported: { address, items: Object.fromEntries([...earlier, ...given]) },
    ...(signature && listing.items.length > 1 && { lists: [...new Set([signature, ...lists])].slice(0, 10) }),
  });
  return answer;
}
