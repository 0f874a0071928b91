import { follow } from '../../act/actions/follow.js';
import { placeFor } from '../../act/answers.js';
import type { Call } from '../../act/call.js';
import { inSlices } from '../../act/witness/look.js';
import { addressOf } from '../../detect/links.js';
import { isReachable } from '../../detect/openers.js';
import { webAddressOf, type Page } from '../../detect/page.js';
import { parseAddress } from '../../dom/address.js';
import { finish, mapped, where, type Steps } from '../../dom/steps.js';
import { fold } from '../../lexicon/match.js';
import { refused, type Answer } from '../../model/answer.js';
import { highestFirst, likenessTo } from '../../model/similar.js';
import { tidy } from '../../model/text.js';
import { viewsOf, type View } from '../../offer/views.js';
import { drawnLabel, linkLabel, menuOf } from '../../read/menu.js';
import type { Place } from '../../read/place.js';
import { isNavigable, judgeLink } from '../../safety/link-rules.js';
import { withheld } from '../../safety/verdict.js';
import { withoutCount } from '../../tree/names.js';
import { MENUS } from '../../tree/roles.js';
import { closest } from '../../tree/structure.js';
import { linesOf } from '../../tree/text.js';
import { roughLabel } from '../link-labels.js';
import { lookAgain } from '../presence.js';
import type { Runner } from '../tool.js';
import { goBack } from './back.js';
import { goToGiven, wasGiven } from './given.js';
import { pressView } from './press.js';

const SUGGESTIONS = 8;
/** A section number or a count, at either end of a label, and the hint of an access key. */
const TRIMMINGS = /^[\d.,]+\s|\s([\d.,]+|\[[\w+-]+\])$/g;

/** Those with the label itself, or else with the nearest spelling of it. */
function bestNamed<Named>(all: Named[], labelsOf: (each: Named) => string[], to: string): Named[] | undefined {
  const folded = fold(to);
  const tests = [
    (label: string) => label === to,
    (label: string) => label.toLowerCase() === to.toLowerCase(),
    (label: string) => folded !== '' && fold(label) === folded,
    (label: string) => folded !== '' && fold(label.replace(TRIMMINGS, '')) === folded,
  ];
  return tests.map((test) => all.filter((each) => labelsOf(each).some(test))).find((found) => found.length > 0);
}

function* linksNamed(page: Page, to: string, show: Place['show']): Steps<Element[]> {
  const { links } = page.inventory;
  const words = fold(to.replace(TRIMMINGS, '')).slice(0, 40).split(' ');
  const possible = yield* where(links, (link) => {
    const label = fold(roughLabel(page, link));
    return words.every((word) => label.includes(word));
  });
  const labels = (link: Element): string[] => [
    linkLabel(page, link),
    drawnLabel(page, link),
    ...page.link(link).wording.flatMap((text) => [text, withoutCount(text)]),
  ];
  // A card that is one link is known by any of its lines.
  const named =
    bestNamed(possible, labels, to) ?? bestNamed(possible, (link) => linesOf(page.tree, [link], { limit: 400 }), to);
  const address = /^(\/|https?:|\?|#)/.test(to) ? parseAddress(to, page.tree.url)?.href : undefined;
  // An agent may give an address as it was shown, with its private parts left out.
  const matching = (test: (url: URL) => boolean): Steps<Element[]> =>
    where(links, (link) => [addressOf(page.tree, link) ?? []].flat().some(test));
  const exact = address && !named ? yield* matching(({ href }) => href === address) : [];
  return named ?? (address && exact.length === 0 ? yield* matching((url) => show(url) === to) : exact);
}

function* closestLabels(page: Page, views: View[], to: string): Steps<string[]> {
  const { links } = page.inventory;
  const likeness = likenessTo(to);
  const scores = yield* mapped(links, (link) => likeness(roughLabel(page, link)));
  const labels = new Set<string>();
  for (const link of highestFirst(links, scores).slice(0, 200)) {
    if (labels.size < SUGGESTIONS && isNavigable(page, link)) labels.add(linkLabel(page, link));
  }
  const all = [...labels, ...views.flatMap(({ label, verdict }) => (verdict ? [] : label))];
  return highestFirst(all, all.map(likeness)).slice(0, SUGGESTIONS);
}

async function run(call: Call, input: { to: string }): Promise<Answer> {
  const to = tidy(input.to).replace(/^\[(.+)\]$/, '$1');
  const offer = await lookAgain(call);
  const { page } = offer;
  const { show } = placeFor(call, page);
  const named = to ? await inSlices(linksNamed(page, to, show)) : [];
  if (named.length === 0 && /^(\/|https?:)/.test(to) && wasGiven(call, to)) return goToGiven(call, offer, to);
  const isBack = to.toLowerCase() === 'back';
  const safe = named.filter((link) => isReachable(page.tree, link) && !judgeLink(page, link, 'navigate'));
  if (isBack && safe.length === 0) return goBack(call, offer);
  const views = [...(await inSlices(viewsOf(page))).values()];
  const pressable = bestNamed(views, ({ label, element }) => [label, ...page.link(element).wording], to) ?? [];
  const [view, ...alike] = pressable.filter(({ verdict }) => !verdict);
  // A link that also opens a menu leads nowhere by itself.
  const isForView = view && safe.every((link) => link === view.element || !page.tree.isShown(link));
  if (isForView && alike.length > 0)
    throw refused('invalid_input', 'Several controls have that label. Give one of these instead.', {
      field: 'to',
      allowed: [view, ...alike].slice(0, SUGGESTIONS).map(({ label }) => label),
    });
  if (isForView) return pressView(call, offer, view);
  if (safe.length === 0) {
    const isNamed = (button: Element): boolean => page.link(button).wording.some((text) => fold(text) === fold(to));
    const [button] = await inSlices(where(page.inventory.buttons, (each) => isNamed(each) && page.tree.isShown(each)));
    const pressed = named[0] ?? button;
    const verdict = pressable[0]?.verdict ?? (pressed && judgeLink(page, pressed, 'navigate'));
    if (verdict) throw withheld(verdict);
    throw refused('not_found', 'No link or control on this page has that label.', {
      field: 'to',
      allowed: await inSlices(closestLabels(page, views, to)),
    });
  }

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
    const views = [...finish(viewsOf(page)).values()].map(({ label }) => label);
    const to = finish(menuOf(page))
      .filter((label) => !views.includes(label))
      .slice(0, 2)
      .at(-1);
    return to ? { to } : undefined;
  },
};
