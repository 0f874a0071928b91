// A group of links that narrow or order the results.
import { withChoices, type Choice, type Field } from '../../controls/field.js';
import { withoutFragment } from '../../dom/address.js';
import { attribute, matches, query, tagOf } from '../../dom/node.js';
import type { Steps } from '../../dom/steps.js';
import { MARKUP } from '../../lexicon/markup.js';
import { fold } from '../../lexicon/match.js';
import { indexed, share } from '../../model/collections.js';
import { LIMITS } from '../../model/limits.js';
import { countIn, withoutCount, wordsIn } from '../../tree/names.js';
import { concealmentFrom, mayName, type PageTree } from '../../tree/page-tree.js';
import { codeOf, isChosen } from '../../tree/roles.js';
import { childrenOf, neighbourOf, partsOf, precedes, unwrapped, within } from '../../tree/structure.js';
import { choiceLabel, groupName, titleBefore } from '../../tree/titles.js';
import { addressOf } from '../links.js';
import { isReachable, openerOf } from '../openers.js';
import { pagerContext } from '../pager/numbers.js';
import { purposeAround } from '../regions.js';
import type { Landmarks } from './landmarks.js';

const MOST_GROUPS = 120;
const MOST_TABS = 8;

export function choiceOf(tree: PageTree, holder: Element, entry: Element): Choice | undefined {
  const link = matches(entry, 'a[href]') ? entry : query(entry, 'a[href]');
  if (concealmentFrom(tree, holder, link ?? entry)) return undefined;
  // The choice that is in force is often plain text.
  if (!link) {
    const isChoice = tagOf(entry) === 'li' || isChosen(entry) || matches(entry, 'b,strong');
    return isChoice && !/:$/.test(wordsIn(tree, entry))
      ? { label: choiceLabel(tree, entry), element: entry, chosen: true }
      : undefined;
  }
  const url = addressOf(tree, link);
  const isHere =
    url !== undefined &&
    (url.hash ? url.href === tree.url.href : url.href.replace(/\?$/, '') === withoutFragment(tree.url));
  return { label: choiceLabel(tree, link), element: link, chosen: isChosen(link) || isChosen(entry) || isHere };
}

/** The parameters that a link sets anew, if it keeps this page and only varies its query. */
function changesOf(tree: PageTree, link: Element): [string, string][] | undefined {
  const url = addressOf(tree, link);
  const changes = [...(url?.searchParams ?? [])].filter(([key, value]) => tree.url.searchParams.get(key) !== value);
  const namesPage = ([key]: [string, string]): boolean =>
    /^(p|id|page|page_id|route|view|title|module|option)$/i.test(key) || MARKUP.actionKey.test(key);
  const keepsPage = url?.pathname === tree.url.pathname && /\?/.test(attribute(link, 'href'));
  return keepsPage && !changes.some(namesPage) ? changes : undefined;
}

/** Tabs such as "37 Open" and "25 Closed" have no title. They are named by the parameter that tells them apart. */
function stateTabs(tree: PageTree, holder: Element, all: Choice[]): Field | undefined {
  const params = all.flatMap(({ element }) => addressOf(tree, element)?.searchParams ?? []);
  const tellsApart = (key: string): boolean => new Set(params.map((each) => each.get(key))).size === params.length;
  const [key, other] = [...new Set(params.flatMap((each) => [...each.keys()]))].filter(tellsApart);
  if (!key || other || params.length !== all.length || all.filter(({ chosen }) => chosen).length !== 1)
    return undefined;
  const counted = all.map((choice) => ({
    ...choice,
    label: choice.label.replace(/^(\d[\d,.]*) (\p{L}.*)/u, '$2 ($1)'),
  }));
  // In "7 days", the number is no count.
  const areCounts = counted.some(
    ({ label }, at) =>
      countIn(label) &&
      fold(params[at]?.get(key) ?? '')
        .split(' ')
        .includes(fold(withoutCount(label))),
  );
  const isPlain = /^[a-z]{3,20}$/i.test(key) && !/^(lang\w*|locale|currency|theme|query|search)$/i.test(key);
  const labels = [isPlain ? key : 'State'];
  return isPlain || areCounts
    ? withChoices({ kind: 'links', element: holder, labels }, areCounts ? counted : all)
    : undefined;
}

function facetOf(tree: PageTree, holder: Element, list: Landmarks['list']): Field | undefined {
  const links = within(holder, 'a[href]', 30);
  const changes = links.map((link) => changesOf(tree, link));
  // A breadcrumb only drops parameters, and a menu may name its pages by bare ones, as in `?import`.
  const setsValue =
    changes.flat().some((change) => change?.[1]) || links.some((link) => addressOf(tree, link)?.href === tree.url.href);
  // A comment's own link and its "Reply" lead to two places on this page. A facet's links lead to one list.
  const anchors = new Set(links.flatMap((link) => /^#[\w-]+$/.exec(addressOf(tree, link)?.hash ?? '') ?? []));
  const byQuery =
    (list !== undefined || tree.url.search !== '') && share(changes, Boolean) >= 0.5 && setsValue && anchors.size < 2;
  if (!byQuery && purposeAround(tree, holder) !== 'filter') return undefined;
  const opener = openerOf(tree, holder);
  // A line that also holds a link to clear the facet has the name in bold.
  const before = neighbourOf(holder, 'before');
  const caption =
    opener ??
    (before &&
      partsOf(before, 4).find((part) => matches(part, ':is(b,strong):not(:has(a))') && mayName(tree, holder, part)));
  const stated = groupName(tree, holder) || (caption ? choiceLabel(tree, caption) : titleBefore(tree, holder));
  const name = withoutCount(stated.replace(/[\s:：]+$/, ''));
  const isAboveList = (): unknown => byQuery && list && tree.isShown(holder) && precedes(holder, list.container);
  if (!(name || isAboveList()) || !isReachable(tree, holder)) return undefined;
  const choices = childrenOf(holder)
    .map(unwrapped)
    .flatMap((entry) => choiceOf(tree, holder, entry) ?? []);
  if (!name) return choices.length > 1 && choices.length <= MOST_TABS ? stateTabs(tree, holder, choices) : undefined;
  // A picture and its title lead to one place, and a banner's first words are its own link.
  const places = new Set(
    choices.map(({ element }, index) => attribute(element, 'href').replace(/^(#|javascript:.*)$/, '') || index),
  );
  return places.size > 1 && choices[0]?.label !== name
    ? withChoices({ kind: 'links', element: holder, labels: [name] }, choices)
    : undefined;
}

export function* findFacetLinks({ tree, inventory, list, pager }: Landmarks): Steps<Field[]> {
  const facets: Field[] = [];
  let examined = 0;
  for (const [index, { element, children, descendants, links }] of indexed(inventory.containers)) {
    if (index % 512 === 0) yield;
    const isGroup =
      children > 1 &&
      links >= Math.max(1, children / 2 - 1) &&
      links <= Math.min(children, LIMITS.choices) &&
      descendants <= children * 12;
    if (!isGroup || (links < 2 && !matches(element, 'ul,ol')) || list?.container === element || list?.holds(element))
      continue;
    if (
      matches(element, 'tr') ||
      query(element, 'ul,ol,table') ||
      (pagerContext(element) && !/rating/.test(codeOf(element))) ||
      pager?.elements.some((control) => Node.prototype.contains.call(element, control))
    )
      continue;
    if (examined++ >= MOST_GROUPS) break;
    const facet = facetOf(tree, element, list);
    if (facet) facets.push(facet);
    yield;
  }
  return facets;
}
