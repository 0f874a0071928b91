// A `find_` tool: puts its input into a learnt listing's address, goes there, and has the page that it reaches judged.
import { showResults } from '../../act/actions/show-results.js';
import { canReadAhead } from '../../act/ahead/read-ahead.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import { invalidChoice } from '../../act/invalid-choice.js';
import { Stage } from '../../act/stage.js';
import { resultsDiffer, type Snapshot } from '../../act/witness/snapshot.js';
import { findChoice } from '../../controls/field.js';
import { parseAddress, withoutFragment } from '../../dom/address.js';
import { create } from '../../dom/node.js';
import { placeIn, withParams } from '../../dom/params.js';
import { failed, type Answer } from '../../model/answer.js';
import type { Ask } from '../../model/ask.js';
import type { LearnedListing, ListingProperty, Params } from '../../model/learned.js';
import type { Value, Values } from '../../model/schema.js';
import { digest, tidy } from '../../model/text.js';
import { paramsOfChoice } from '../../offer/choice-params.js';
import type { Offer } from '../../offer/offer.js';
import { judgeLink } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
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
  const params = choice && paramsOfChoice(page.tree, field, choice);
  if (!params) throw failed('effect_not_observed', `The page no longer has ${name} in its address.`, { field: name });
  return Object.fromEntries(Object.entries(params).filter(([key]) => live.includes(key)));
}

async function run(call: Call, input: Values, { start, listing }: Bound): Promise<Answer> {
  const { page } = start;
  const base = parseAddress(listing.address, page.tree.url) as URL;
  const valueOf = ({ name }: ListingProperty): Value =>
    typeof input[name] === 'string' ? tidy(input[name]) : (input[name] ?? '');
  const given = listing.properties.filter((property) => valueOf(property) !== '' && valueOf(property) !== false);
  const isThere = placeIn(page.tree.url) === placeIn(base);
  const mayLookFirst = !isThere && canReadAhead(call, { url: base, replaces: false }, page.isSignedIn());
  const unset = isThere || mayLookFirst ? [] : given.filter(({ live }) => live);
  const set = given.filter((property) => !unset.includes(property));
  const filters = set.filter(({ type }) => type !== 'query' && type !== 'page');
  const [query, number] = ['query', 'page'].map((kind) => set.filter(({ type }) => type === kind).map(valueOf)[0]);
  const ask: Ask & { to: 'find' } = {
    to: 'find',
    place: digest(placeIn(base)),
    query: query as string | undefined,
    page: number as number | undefined,
    values: Object.fromEntries(filters.map((property) => [property.name, valueOf(property)])),
    params: {},
    unshown: filters.flatMap(({ name, unshown }) => (unshown ? name : [])),
  };
  const addressBy = (offer: Offer): URL => {
    for (const property of set)
      ask.params[property.name] = property.live
        ? liveParams(offer, property, valueOf(property))
        : storedParams(property, valueOf(property));
    return allowed(withParams(base, Object.assign({}, ...Object.values(ask.params)) as Params));
  };
  // The file is not trusted, so the address is judged as a link to it would be.
  const allowed = (url: URL): URL => {
    const verdict = judgeLink(page, Object.assign(create('a'), { href: url.href }), 'navigate');
    if (verdict) throw withheld(verdict);
    return url;
  };
  let isLooking = mayLookFirst && set.some(({ live }) => live);
  const url = isLooking ? allowed(base) : addressBy(start);
  const onward = (offer: Offer): URL | undefined => (isLooking && !(isLooking = false) ? addressBy(offer) : undefined);
  refuseIfUnsaved(call, start);

  return Stage.run(call, start, async (stage) => {
    const attempt = new Attempt(stage, ask, url);
    stage.aimAt({ key: `find ${call.tool}`, label: call.tool, use: 'link', trust: 'unclear', address: url });
    const isRepeat = url.href === location.href;
    if (url.hash && withoutFragment(url) === withoutFragment(page.tree.url)) stage.act(() => location.assign(url));
    else stage.gate.hold(url);
    const isMet = (now: Snapshot): boolean => (isRepeat || resultsDiffer(stage.before, now)) && attempt.holds(now);
    const answer = await showResults(attempt, await stage.settle({ isMet, patience: PATIENCE_MS }), { onward });
    const rest = unset.map(({ name }) => name).join(', ');
    return rest
      ? {
          ...answer,
          message:
            `${answer.message ?? ''} Not set yet: ${rest}. Call ${call.registeredName(call.tool)} again there.`.trim(),
        }
      : answer;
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
