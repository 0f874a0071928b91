// How a listing's page stands to the values that a `find_` tool has put into its address.
import { findChoice, holds, isSetByLinks, type Field } from '../../controls/field.js';
import { addressOf } from '../../detect/links.js';
import { paramsIn } from '../../dom/params.js';
import type { Sought } from '../../model/ask.js';
import type { Offer } from '../../offer/offer.js';
import { withSortValues } from '../../read/order.js';
import { pagingOf } from '../../read/paging.js';
import type { PageTree } from '../../tree/page-tree.js';
import type { Sight } from '../judge/evidence.js';

const MOST_CHOICES = 60;

/** A link that the page does not mark still tells: that of a choice which is in force has nothing more to add. */
function isHeld(tree: PageTree, field: Field, { value, params = {}, marked }: Sought): boolean | undefined {
  const choice = typeof value === 'string' ? findChoice(field.choices, value) : undefined;
  const wanted = choice?.label ?? value;
  if (field.value !== undefined || marked) return holds(field, field.type === 'many' ? [String(wanted)] : wanted);
  const link = choice && isSetByLinks(field) && !field.sorts ? addressOf(tree, choice.element) : undefined;
  const [here, there] = [paramsIn(tree.url), link ? paramsIn(link) : {}];
  const partsOf = (text = ''): string[] => text.split(',').filter(Boolean);
  const adds = (name: string): boolean => partsOf(there[name]).some((part) => !partsOf(here[name]).includes(part));
  return link && !Object.keys(params).some(adds);
}

export function standingOf({ page, filters }: Offer, all: Sought[]): Pick<Sight, 'held' | 'offered' | 'hasPrevious'> {
  const found = filters.flatMap(({ properties }) => properties);
  const column = found.find(({ field }) => field.sorts === 'column');
  const properties = withSortValues(page, found, all.find(({ name }) => name === column?.name)?.value);
  const [held, offered]: [Sight['held'], Sight['offered']] = [{}, {}];
  const here = paramsIn(page.tree.url);
  for (const sought of all) {
    const { name, params } = sought;
    const field = properties.find((property) => property.name === name)?.field;
    // Of a list that has more choices than it shows, nothing can be said to have gone.
    if (field)
      offered[name] = field.more || field.choices.length > MOST_CHOICES ? [] : field.choices.map(({ label }) => label);
    const isInAddress =
      params !== undefined && Object.entries(params).every(([key, sent]) => (here[key] ?? '') === sent);
    const isShown = field && isHeld(page.tree, field, sought);
    if (isShown !== undefined || !isInAddress) held[name] = isShown === true && params !== undefined;
  }
  return { held, offered, hasPrevious: pagingOf(page)?.moves.previous !== undefined };
}
