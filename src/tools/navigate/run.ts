import { follow } from '../../act/actions/follow.js';
import { placeFor } from '../../act/answers.js';
import type { Call } from '../../act/call.js';
import { inSlices } from '../../act/witness/look.js';
import { addressOf } from '../../detect/links.js';
import { isReachable } from '../../detect/openers.js';
import { webAddressOf, type Page } from '../../detect/page.js';
import { parseAddress } from '../../dom/address.js';
import { mapped, where, type Steps } from '../../dom/steps.js';
import { fold } from '../../lexicon/match.js';
import { refused, type Answer } from '../../model/answer.js';
import { highestFirst, likenessTo } from '../../model/similar.js';
import { tidy } from '../../model/text.js';
import type { Place } from '../../read/place.js';
import { isNavigable, judgeLink } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
import { withoutCount } from '../../tree/names.js';
import { MENUS } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';
import { linkLabel, roughLabel } from '../link-labels.js';
import { lookAgain } from '../presence.js';
import type { Runner } from '../tool.js';
import { goBack } from './back.js';
import { goToGiven, wasGiven } from './given.js';
import { mainMenu } from './menu.js';

const SUGGESTIONS = 8;
/** A section number or a count, at either end of a label, and the hint of an access key. */
const TRIMMINGS = /^[\d.,]+\s|\s([\d.,]+|\[[\w+-]+\])$/g;

function* linksNamed(page: Page, to: string, show: Place['show']): Steps<Element[]> {
  const { links } = page.inventory;
  const start = fold(to).slice(0, 40);
  const possible = yield* where(links, (link) => fold(roughLabel(page, link)).includes(start));
  const labels = (link: Element): string[] => [
    linkLabel(page, link),
    ...page.link(link).wording.flatMap((text) => [text, withoutCount(text)]),
  ];
  const tests = [
    (label: string) => label === to,
    (label: string) => label.toLowerCase() === to.toLowerCase(),
    (label: string) => start !== '' && fold(label) === fold(to),
    (label: string) => start !== '' && fold(label.replace(TRIMMINGS, '')) === fold(to),
  ];
  const named = tests
    .map((test) => possible.filter((link) => labels(link).some(test)))
    .find((found) => found.length > 0);
  const address = /^(\/|https?:|\?|#)/.test(to) ? parseAddress(to, page.tree.url)?.href : undefined;
  // An agent may give an address as it was shown, with its private parts left out.
  const matching = (test: (url: URL) => boolean): Steps<Element[]> =>
    where(links, (link) => [addressOf(page.tree, link) ?? []].flat().some(test));
  const exact = address && !named ? yield* matching(({ href }) => href === address) : [];
  return named ?? (address && exact.length === 0 ? yield* matching((url) => show(url) === to) : exact);
}

function* closestLabels(page: Page, to: string): Steps<string[]> {
  const { links } = page.inventory;
  const likeness = likenessTo(to);
  const scores = yield* mapped(links, (link) => likeness(roughLabel(page, link)));
  const labels = new Set<string>();
  for (const link of highestFirst(links, scores).slice(0, 200)) {
    if (labels.size < SUGGESTIONS && isNavigable(page, link)) labels.add(linkLabel(page, link));
  }
  return [...labels];
}

async function run(call: Call, input: { to: string }): Promise<Answer> {
  const to = tidy(input.to);
  const offer = await lookAgain(call);
  const { page } = offer;
  const { show } = placeFor(call, page);
  const named = to ? await inSlices(linksNamed(page, to, show)) : [];
  if (named.length === 0 && /^(\/|https?:)/.test(to) && wasGiven(call, to)) return goToGiven(call, offer, to);
  const isBack = to.toLowerCase() === 'back';
  const safe = named.filter((link) => isReachable(page.tree, link) && !judgeLink(page, link, 'navigate'));
  if (isBack && safe.length === 0) return goBack(call, offer);
  const verdict = safe.length === 0 && named[0] && judgeLink(page, named[0], 'navigate');
  if (verdict) throw withheld(verdict);
  if (safe.length === 0)
    throw refused('not_found', 'No link on this page has that label.', {
      field: 'to',
      allowed: await inSlices(closestLabels(page, to)),
    });

  const shown = safe.filter(page.tree.isShown);
  const inMenus = shown.filter((link) => closest(link, `${MENUS},header`));
  const [link, ...others] = inMenus.length > 0 ? inMenus.slice(0, 1) : shown.length > 0 ? shown : safe;
  const addresses = [
    ...new Set([link as Element, ...others].flatMap((each) => webAddressOf(page, each) ?? []).map((url) => show(url))),
  ];
  if (addresses.length > 1)
    throw refused('invalid_input', 'Several links have that label. Give one of their addresses instead.', {
      field: 'to',
      allowed: addresses.slice(0, SUGGESTIONS),
    });
  return follow(call, offer, link as Element, 'navigate');
}

export const runner: Runner<{ to: string }> = {
  run,
  sample({ page }) {
    // The first link of a menu usually leads home.
    const to = mainMenu(page)?.slice(0, 2).at(-1);
    return to ? { to } : undefined;
  },
};
