// A group of links that narrow or order the results.
import { withoutFragment } from '../dom/address.js';
import { ariaName, codeOf, groupName, labelText } from '../dom/names.js';
import { attribute, matches, query, rawText, tagOf } from '../dom/node.js';
import type { Steps } from '../dom/steps.js';
import { childrenOf, within } from '../dom/tree.js';
import type { View } from '../dom/view.js';
import { MARKUP } from '../lexicon/markup.js';
import { indexed, share } from '../model/collections.js';
import { withChoices, type Choice, type FieldState } from '../scan/field-state.js';
import { addressOf } from '../scan/links.js';
import { isReachable, openerOf } from '../scan/openers.js';
import { pagerContext } from '../scan/pager/numbers.js';
import { CURRENT, purposeAround } from '../scan/regions.js';
import { titleBefore } from '../scan/titles.js';
import type { Landmarks, PlacedWidget } from '../scan/widget.js';

const MOST_GROUPS = 120;
const MOST_LINKS = 300;

/** A count in an element of its own, such as a badge, has no brackets to tell it from the label. */
export function labelWithoutBadge(view: View, entry: Element): string {
  const label = labelText(view, entry);
  const badge = childrenOf(entry).at(-1);
  const count = badge ? rawText(badge).trim() : '';
  const bare = (/^\d[\d\s.,]*$/.test(count) && label.endsWith(count) && label.slice(0, -count.length).trim()) || label;
  // Stars are drawn, and only the link's name says how many.
  return (/^[^\p{L}\d]/u.test(bare) && ariaName(view, entry)) || bare;
}

export function choiceOf(view: View, entry: Element): Choice | undefined {
  const link = matches(entry, 'a[href]') ? entry : query(entry, 'a[href]');
  const isMarked = (element: Element): boolean => matches(element, CURRENT) || MARKUP.current.test(codeOf(element));
  // The choice that is in force is often plain text.
  if (!link) {
    const isChoice = tagOf(entry) === 'li' || isMarked(entry) || matches(entry, 'b,strong');
    return isChoice && !/:$/.test(labelText(view, entry))
      ? { label: labelWithoutBadge(view, entry), element: entry, chosen: true }
      : undefined;
  }
  if (view.concealment(link) || view.concealment(entry) || view.isExcluded(link) || view.isExcluded(entry))
    return undefined;
  const url = addressOf(view, link);
  const isHere =
    url !== undefined &&
    (url.hash ? url.href === view.url.href : url.href.replace(/\?$/, '') === withoutFragment(view.url));
  return { label: labelWithoutBadge(view, link), element: link, chosen: isMarked(link) || isMarked(entry) || isHere };
}

/** The parameters that a link sets anew, if it keeps this page and only varies its query. */
function changesOf(view: View, link: Element): [string, string][] | undefined {
  const url = addressOf(view, link);
  const changes = [...(url?.searchParams ?? [])].filter(([key, value]) => view.url.searchParams.get(key) !== value);
  const namesPage = ([key]: [string, string]): boolean =>
    /^(p|id|page|page_id|route|view|title|module|option)$/i.test(key) || MARKUP.actionKey.test(key);
  const keepsPage = url?.pathname === view.url.pathname && /\?/.test(attribute(link, 'href'));
  return keepsPage && !changes.some(namesPage) ? changes : undefined;
}

function facetOf(view: View, holder: Element, hasList: boolean): FieldState | undefined {
  const links = within(holder, 'a[href]', 30);
  const changes = links.map((link) => changesOf(view, link));
  // A breadcrumb only drops parameters, and a menu may name its pages by bare ones, as in `?import`.
  const setsValue =
    changes.flat().some((change) => change?.[1]) || links.some((link) => addressOf(view, link)?.href === view.url.href);
  const byQuery = hasList && share(changes, Boolean) >= 0.5 && setsValue;
  if (!byQuery && purposeAround(view, holder) !== 'filter') return undefined;
  const opener = openerOf(view, holder);
  // A line that also holds a link to clear the facet has the name in bold.
  const before = holder.previousElementSibling;
  const caption = opener ?? (before && query(before, ':scope > :is(b,strong):not(:has(a))'));
  const stated = groupName(view, holder) || (caption ? labelWithoutBadge(view, caption) : titleBefore(view, holder));
  const name = stated.replace(/[\s:：]+$/, '');
  if (!name || !isReachable(view, holder)) return undefined;
  const choices = childrenOf(holder).flatMap((entry) => choiceOf(view, entry) ?? []);
  return choices.length > 1 ? withChoices({ element: holder, labels: [name] }, choices) : undefined;
}

function* find({ view, inventory, list, pager }: Landmarks): Steps<FieldState[]> {
  const facets: FieldState[] = [];
  let examined = 0;
  for (const [index, { element, children, descendants, links }] of indexed(inventory.containers)) {
    if (index % 512 === 0) yield;
    const isGroup =
      children > 1 &&
      links >= Math.max(1, children / 2 - 1) &&
      links <= Math.min(children, MOST_LINKS) &&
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
    const facet = facetOf(view, element, list !== undefined || view.url.search !== '');
    if (facet) facets.push(facet);
    yield;
  }
  return facets;
}

export const facetLinks: PlacedWidget = { find };
