// What one element became in a scan, and by which rules.
import { elementsOf } from '../controls/field.js';
import { LEARNT } from '../detect/hints/learned.js';
import { containerOf } from '../detect/list/repeats.js';
import { asResultList } from '../detect/list/result-list.js';
import type { Page } from '../detect/page.js';
import { finish } from '../dom/steps.js';
import { distinct, type Ground } from '../model/clue.js';
import type { HintKind } from '../model/hint.js';
import { REFUSALS } from '../model/refusals.js';
import { filterGround } from '../offer/filter/filter-clues.js';
import type { Offer } from '../offer/offer.js';
import type { Property } from '../offer/target.js';
import { viewsOf } from '../offer/views.js';
import { allWithheld } from '../offer/withheld.js';
import { pagingOf } from '../read/paging.js';
import { listingOf } from '../read/results.js';
import { isNavigable } from '../safety/link-rules.js';
import { labelsOf } from '../tree/names.js';
import { isInExcluded } from '../tree/page-tree.js';
import { contains, lineage, nearest } from '../tree/structure.js';
import { itemsAround } from './items-around.js';

export interface Explanation {
  /** One sentence. */
  became: string;
  grounds: Ground[];
}

type Explainer = (offer: Offer, element: Element) => Explanation | undefined;

const asProperty: Explainer = ({ page, searches, filters, writes, choosers }, element) => {
  const isIt = ({ field }: Property): boolean =>
    [...elementsOf(field), ...labelsOf(page.tree, field.element)].some((part) => contains(part, element));
  for (const target of [filters, searches, choosers ?? [], writes].flat()) {
    const property = target.properties.find(isIt);
    const own = property && filters.includes(target) && filterGround(page, property.field, true);
    if (property)
      return {
        became: `It is the property ${property.name} of ${target.name}.`,
        grounds: own ? [own] : target.grounds,
      };
    const isPart = target.properties.some(
      ({ submitter, form }) => (submitter && contains(submitter, element)) || form?.element === element,
    );
    if (isPart) return { became: `It is a part of ${target.name}.`, grounds: target.grounds };
  }
  return undefined;
};

const asWithheld: Explainer = (offer, element) => {
  const all = allWithheld(offer);
  const [verdict] = lineage(element).flatMap((near) => all.filter((each) => each.element === near));
  if (!verdict) return undefined;
  const { code, rule = code, message = REFUSALS[code] } = verdict;
  return { became: 'It is withheld.', grounds: [{ id: rule, reason: message }] };
};

const asPager: Explainer = ({ page }, element) => {
  const control = page.pager?.elements.find((each) => contains(each, element));
  if (!control) return undefined;
  const [direction] = Object.entries(pagingOf(page)?.moves ?? {}).find(([, each]) => each === control) ?? [];
  return {
    became: direction ? `It gives the ${direction} page.` : 'It is a part of the pager.',
    grounds: page.pager?.grounds ?? [],
  };
};

const asResult: Explainer = ({ page }, element) => {
  const { list } = page;
  if (!list || !(list.holds(element) || element === list.container)) return undefined;
  const { items } = finish(listingOf(page));
  const position = items.findIndex((item) => item.some((part) => contains(part, element))) + 1;
  const became =
    element === list.container
      ? `It is the list of results, and has ${items.length}.`
      : position > 0
        ? `It is in result ${position} of ${items.length}.`
        : 'It is in the list of results, but is not read as one.';
  return { became, grounds: list.grounds };
};

const asView: Explainer = ({ page }, element) => {
  const views = finish(viewsOf(page));
  const [view] = lineage(element).flatMap((near) => views.get(near) ?? []);
  if (!view || view.verdict) return undefined;
  const ground = view.sign === 'learned' ? LEARNT : { id: `view-${view.sign}`, reason: 'It only shows something' };
  return { became: 'It is a control that navigate presses.', grounds: [ground] };
};

const asLink: Explainer = ({ page }, element) => {
  const link = nearest(element, (near) => page.inventory.links.includes(near));
  if (!link || !isNavigable(page, link)) return undefined;
  const isHinted = page.hints?.waiverFor(link);
  const ground = isHinted
    ? { id: 'hint-safe', reason: 'A hint says that it only reads' }
    : { id: 'link-plain', reason: 'No rule objects to it' };
  return { became: 'It is a link that navigate follows.', grounds: [ground] };
};

/** Why a list that could have been the results is not. */
const asOtherList: Explainer = ({ page }, element) => {
  const items = page.list?.holds(element) ? [] : itemsAround(element);
  const container = items[0] && containerOf(items[0]);
  if (!container || items.length < 2 || container === page.list?.container) return undefined;
  const rival = asResultList(page.tree, container, items, { results: [] });
  const why = rival && page.list ? 'Another list counted for more.' : 'Too little shows that it holds results.';
  return {
    became: `It is in a list of ${items.length} that is not the results. ${why}`,
    grounds: rival?.grounds ?? [],
  };
};

const HINTED: Partial<Record<HintKind, string>> = {
  open: 'It opens its result.',
  total: 'It states the total.',
  content: 'It is in what read_page reads.',
};

function asHinted({ hints }: Page, element: Element): Explanation[] {
  return Object.entries(HINTED)
    .filter(([kind]) => hints?.selected(kind as HintKind).some((each) => contains(each, element)))
    .map(([kind, became]) => ({ became, grounds: [{ id: `hint-${kind}`, reason: 'A hint says so' }] }));
}

export function explain(offer: Offer, element: Element): Explanation[] {
  const { page, closed } = offer;
  if (closed)
    return [
      {
        became: 'Nothing is offered on this page.',
        grounds: [{ id: closed.code, reason: closed.message ?? REFUSALS[closed.code] }],
      },
    ];
  if (isInExcluded(page.tree, element))
    return [{ became: 'It is hidden from agents.', grounds: [{ id: 'excluded', reason: REFUSALS.excluded }] }];
  const hinted = asHinted(page, element);
  const used =
    asProperty(offer, element) ??
    (hinted.length > 0 ? undefined : asWithheld(offer, element)) ??
    asPager(offer, element);
  const listed = asResult(offer, element);
  const others =
    used || listed ? [used, listed] : [asLink(offer, element) ?? asView(offer, element), asOtherList(offer, element)];
  const all = [...hinted, ...others.filter((each) => each !== undefined)];
  if (all.length === 0) return [{ became: 'No tool acts on it. If it is shown, read_page can read it.', grounds: [] }];
  return all.map(({ became, grounds }) => ({ became, grounds: distinct(grounds) }));
}
