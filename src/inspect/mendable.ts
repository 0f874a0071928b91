// What an audit finds that a hint can mend, and what such a hint really does on a page.

import { labelOf, type Field } from '../controls/field.js';
import { containerOf } from '../detect/list/repeats.js';
import { chromeAround } from '../detect/regions.js';
import { finish } from '../dom/steps.js';
import { commonest } from '../model/collections.js';
import type { Hint } from '../model/hint.js';
import { shorten } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { slug } from '../offer/target.js';
import { allWithheld } from '../offer/withheld.js';
import { listingOf } from '../read/results.js';
import { offerOn } from '../runtime/own-scan.js';
import type { Basis } from '../runtime/shared.js';
import { partsOfField } from './hiding.js';
import { itemsAround } from './items-around.js';
import { labelFor, selectField, selectorFor } from './selector.js';
import { selectorByAddress, writingLinks } from './writing-links.js';

export interface Flaw {
  kind: 'writing link' | 'vague name' | 'no results';
  /** The same for the same flaw on any page. */
  key: string;
  text: string;
  /** It is not yet tried, and has no paths. */
  hint?: Hint;
}

interface FoundFlaw extends Omit<Flaw, 'hint'> {
  /** What a hint for it may bring into use. */
  elements: Element[];
  hint(): Hint | undefined;
}

const MOST_FLAWS = 50;

/** Names that the scan falls back on, has had to number, or has taken from a count such as "1–20 of 30". */
const MEANINGLESS =
  /^(filter|choices?|option|select|text|number|date|range|input|field)(_\w{1,4})?$|_\d$|^n_\d|_\d+_.*\d/;

/** A control that is labelled "Date" or "Windows 7" has the name that it should. */
const isOwnLabel = (name: string, field: Field): boolean =>
  name === slug(labelOf(field)) && !/^(filter|choices?|option|select)$|\d_/.test(name);

function vagueNames({ page, filters }: Offer): FoundFlaw[] {
  return filters.flatMap(({ name: tool, properties }) =>
    properties
      .filter(({ name, field }) => MEANINGLESS.test(name) && !isOwnLabel(name, field))
      .map(({ name, field }): FoundFlaw => {
        const labels = [labelOf(field), ...field.choices.slice(0, 4).map(({ label }) => label)].filter(Boolean);
        const shows = labels.length > 0 ? `, which shows: ${shorten(labels.join(', '), 80)}` : '';
        const hint = (): Hint | undefined => {
          const selected = selectField(page.tree, partsOfField(field), field);
          return selected && { as: 'field', ...selected, name: 'NAME', description: 'DESCRIPTION' };
        };
        const text = `${tool} has a property ${name}${shows}`;
        return { kind: 'vague name', key: text, text, elements: partsOfField(field), hint };
      }),
  );
}

function links(offer: Offer): FoundFlaw[] {
  return writingLinks(offer).map((like) => {
    const { kind, address, elements, signsOut } = like;
    const hint = (): Hint | undefined => {
      const selector = signsOut ? undefined : selectorByAddress(like);
      const [label, ...others] = new Set(elements.map((element) => labelFor(offer.page.tree, element)));
      return selector ? { as: 'safe', for: selector, label: others.length > 0 ? undefined : label } : undefined;
    };
    return { kind: 'writing link', key: kind, text: `A link to ${address} looks as if it does`, elements, hint };
  });
}

/** Whether the page should have results is for the audit to say. */
function noResults({ page }: Offer): FoundFlaw[] {
  const { items, saysEmpty } = finish(listingOf(page));
  const hint = (): Hint | undefined => {
    const lists = page.inventory.links
      .filter((link) => !chromeAround(link) && page.tree.isShown(link) && !page.pager?.elements.includes(link))
      .slice(0, 20)
      .map((link) => itemsAround(link));
    const container = commonest(lists.flatMap(([first]) => (first && containerOf(first)) ?? []));
    const selector = container && selectorFor([container]);
    return selector ? { as: 'results', for: selector } : undefined;
  };
  const text = 'No list of results was found';
  return items.length > 0 || saysEmpty ? [] : [{ kind: 'no results', key: text, text, elements: [], hint }];
}

const found = (offer: Offer): FoundFlaw[] => [...noResults(offer), ...vagueNames(offer), ...links(offer)];

export const flawsOf = (offer: Offer): Flaw[] =>
  found(offer)
    .slice(0, MOST_FLAWS)
    .map(({ kind, key, text, hint }) => ({ kind, key, text, hint: hint() }));

/** The hints for one flaw, and whether the audit has reported it on this page. */
export interface Mend {
  key: string;
  hints: Hint[];
  isHere: boolean;
}

/** For each: whether it clears its flaw on this page, and changes nothing else. */
export function tryMends(basis: Basis, mends: Mend[]): boolean[] {
  const before = offerOn(basis);
  const [flaws, withheld] = [found(before), allWithheld(before)];
  const propertiesOf = ({ filters }: Offer): number => filters.flatMap(({ properties }) => properties).length;
  return mends.map(({ key, hints, isHere }) => {
    const after = offerOn({ ...basis, options: [...basis.options, { hints }] });
    const own = isHere ? flaws.find((flaw) => flaw.key === key) : undefined;
    const kept = new Set([...allWithheld(after).map(({ element }) => element), ...(own?.elements ?? [])]);
    const freed = withheld.filter(({ element }) => element && !kept.has(element));
    // A new list gives its filters something to narrow, and its rows something to open.
    const isHarmless =
      own?.kind === 'no results'
        ? freed.every(({ code }) => /^(no_evidence|scripted|other_site)$/.test(code))
        : freed.length === 0 &&
          after.page.list?.container === before.page.list?.container &&
          propertiesOf(after) === propertiesOf(before);
    return isHarmless && !(isHere && found(after).some((flaw) => flaw.key === key));
  });
}
