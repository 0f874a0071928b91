// A `find_` tool: puts its input into a learnt listing's address, goes there, and has the page that it reaches judged.
import { showResults } from '../../act/actions/show-results.js';
import { canReadAhead } from '../../act/ahead/read-ahead.js';
import { allowedAddress } from '../../act/allowed-address.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { invalidChoice } from '../../act/invalid-choice.js';
import { Stage } from '../../act/stage.js';
import { resultsDiffer, type Snapshot } from '../../act/witness/snapshot.js';
import { findChoice, isSetByLinks } from '../../controls/field.js';
import { parseAddress, withoutFragment } from '../../dom/address.js';
import { paramsIn, placeIn, withParams } from '../../dom/params.js';
import { failed, type Answer } from '../../model/answer.js';
import type { Ask, Sought } from '../../model/ask.js';
import type { LearnedListing, ListingProperty, Params } from '../../model/learned.js';
import type { Value, Values } from '../../model/schema.js';
import { digest, tidy } from '../../model/text.js';
import { paramsOfChoice } from '../../offer/choice-params.js';
import type { Offer } from '../../offer/offer.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import { sampleWord } from '../sample.js';
import type { Binding, Runner } from '../tool.js';
import { findSchema, listingsOf } from './describe.js';

const PATIENCE_MS = 2000;

interface Bound extends Binding {
  start: Offer;
  listing: LearnedListing;
}

async function bind(call: Call): Promise<Bound> {
  const start = await lookAgain(call);
  const listing = listingsOf(start.page).find(({ name }) => name === call.tool);
  if (!listing) throw notOnThisPage('way to that list');
  return { start, listing, inputSchema: findSchema(listing) };
}

function storedParams({ type, param, choices, first = 1, step = 1 }: ListingProperty, value: Value): Params {
  if (choices) return choices[String(value)] ?? {};
  return param ? { [param]: String(type === 'page' ? first + (Number(value) - 1) * step : value) } : {};
}

/** For a listing that was learnt signed in, whose choices the public file does not have. */
function liveParams({ page, filters }: Offer, { name, live = [] }: ListingProperty, value: Value): Params {
  const field = filters.flatMap(({ properties }) => properties).find((each) => each.name === name)?.field;
  const choice = field && findChoice(field.choices, String(value));
  const labels = field?.choices.map(({ label }) => label) ?? [];
  if (field && !choice)
    throw invalidChoice(name, String(value), labels, `The page does not offer that ${name}.`, 'not_found');
  // The link of the choice that is in force may be the one that lifts it.
  const params =
    choice &&
    (choice.chosen && isSetByLinks(field) ? paramsIn(page.tree.url) : paramsOfChoice(page.tree, field, choice));
  if (!params) throw failed('effect_not_observed', `The page no longer has ${name} in its address.`, { field: name });
  return Object.fromEntries(Object.entries(params).filter(([key]) => live.includes(key)));
}

interface Given extends Sought {
  property: ListingProperty;
}

function askFor(base: URL, given: Given[]): Ask {
  const valueOf = (kind: string): Value | undefined => given.find(({ property }) => property.type === kind)?.value;
  return {
    to: 'find',
    place: digest(placeIn(base)),
    query: valueOf('query') as string | undefined,
    page: valueOf('page') as number | undefined,
    sought: given.flatMap(({ property: { type }, ...sought }) => (type === 'query' || type === 'page' ? [] : sought)),
  };
}

async function run(call: Call, input: Values, { start, listing }: Bound): Promise<Answer> {
  const { page } = start;
  const base = parseAddress(listing.address, page.tree.url) as URL;
  const all = listing.properties.flatMap((property): Given | [] => {
    const { name, unshown, marked, live } = property;
    const value = typeof input[name] === 'string' ? tidy(input[name]) : (input[name] ?? '');
    return value === '' || value === false
      ? []
      : { property, name, value, unshown, marked, params: live ? undefined : storedParams(property, value) };
  });
  const isThere = placeIn(page.tree.url) === placeIn(base);
  const mayLookFirst = !isThere && canReadAhead(call, { url: base, replaces: false }, page.isSignedIn());
  const given = all.filter(({ params }) => params ?? (isThere || mayLookFirst));
  // The file is not trusted, so each address is judged.
  const addressBy = (offer: Offer): URL => {
    const params = given.map((each) => (each.params ??= liveParams(offer, each.property, each.value)));
    return allowedAddress(page, withParams(base, Object.assign({}, ...params) as Params).href);
  };
  const isUnread = (): boolean => given.some(({ params }) => !params);
  const url = mayLookFirst && isUnread() ? allowedAddress(page, base.href) : addressBy(start);
  const ask = askFor(base, given);
  // The listing is read ahead for its choices, and then with them.
  const onward = (offer: Offer): URL | undefined => {
    const next = isUnread() ? addressBy(offer) : undefined;
    Object.assign(ask, askFor(base, given));
    return next;
  };
  refuseIfUnsaved(call, start);

  return Stage.run(call, start, async (stage) => {
    const attempt = new Attempt(stage, ask, url);
    stage.aimAt({ key: `find ${call.tool}`, label: call.tool, use: 'link', trust: 'unclear', address: url });
    const isRepeat = url.href === location.href;
    if (url.hash && withoutFragment(url) === withoutFragment(page.tree.url)) stage.act(() => location.assign(url));
    else stage.gate.hold(url);
    const isMet = (now: Snapshot): boolean => (isRepeat || resultsDiffer(stage.before, now)) && attempt.holds(now);
    const answer = await showResults(attempt, await stage.settle({ isMet, patience: PATIENCE_MS }), { onward });
    const rest = all.flatMap((each) => (given.includes(each) ? [] : each.name)).join(', ');
    const again = `The list's own page is needed to set ${rest}. Call ${call.registeredName(call.tool)} again.`;
    return rest ? { status: 'pending', message: again } : answer;
  });
}

export const runner: Runner<Values, Bound> = {
  bind,
  run,
  sample({ page }, _, { properties }) {
    const [name, { enum: choices = [] } = {}] = Object.entries(properties).find(([, each]) => each.enum) ?? [];
    return name ? { [name]: choices.at(-1) } : properties.query ? { query: sampleWord(page) } : {};
  },
};
