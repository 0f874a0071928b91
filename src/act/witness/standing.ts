// How a listing's page stands to the values that a `find_` tool has put into its address.
import { findChoice, holds, isSetByLinks, type Field } from '../../controls/field.js';
import { addressOf } from '../../detect/links.js';
import { paramsIn } from '../../dom/params.js';
import type { Ask } from '../../model/ask.js';
import type { Value } from '../../model/schema.js';
import type { Offer } from '../../offer/offer.js';
import { withSortValues } from '../../read/order.js';
import type { PageTree } from '../../tree/page-tree.js';
import type { Sight } from '../judge/evidence.js';

const MOST_ALLOWED = 20;

/** A link that the page does not mark still tells: that of a choice which is in force has nothing more to add. */
function isHeld(tree: PageTree, field: Field, value: Value, params: string[]): boolean | undefined {
  const choice = typeof value === 'string' ? findChoice(field.choices, value) : undefined;
  const wanted = choice?.label ?? value;
  if (field.value !== undefined) return holds(field, field.type === 'many' ? [String(wanted)] : wanted);
  const link = choice && isSetByLinks(field) && !field.sorts ? addressOf(tree, choice.element) : undefined;
  const [here, there] = [paramsIn(tree.url), link ? paramsIn(link) : {}];
  const partsOf = (text = ''): string[] => text.split(',').filter(Boolean);
  const adds = (name: string): boolean => partsOf(there[name]).some((part) => !partsOf(here[name]).includes(part));
  return params.some(adds) ? false : undefined;
}

export function standingOf({ page, filters }: Offer, ask: Ask & { to: 'find' }): Pick<Sight, 'held' | 'instead'> {
  const all = filters.flatMap(({ properties }) => properties);
  const column = all.find(({ field }) => field.sorts === 'column');
  const properties = withSortValues(page, all, column && ask.values[column.name]);
  const [held, instead]: [Sight['held'], Sight['instead']] = [{}, {}];
  const here = paramsIn(page.tree.url);
  for (const [name, value] of Object.entries(ask.values)) {
    const params = ask.params[name] ?? {};
    const field = properties.find((property) => property.name === name)?.field;
    const labels = field?.choices.map(({ label }) => label) ?? [];
    const isGone =
      field && typeof value === 'string' && labels.length > 0 && !field.more && !findChoice(field.choices, value);
    if (isGone || (!field && !ask.unshown.includes(name))) instead[name] = labels.slice(0, MOST_ALLOWED);
    const isInAddress = name in ask.params && Object.entries(params).every(([key, sent]) => (here[key] ?? '') === sent);
    held[name] = (field && isHeld(page.tree, field, value, Object.keys(params))) ?? isInAddress;
  }
  return { held, instead };
}
