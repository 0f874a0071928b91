// What an audit finds that a hint can mend, each with a selector for that hint.

import { labelOf, type Field } from '../controls/field.js';
import { containerOf } from '../detect/list/repeats.js';
import { chromeAround } from '../detect/regions.js';
import { commonest } from '../model/collections.js';
import { shorten } from '../model/text.js';
import type { Offer } from '../offer/offer.js';
import { slug } from '../offer/target.js';
import { partsOfField } from './hiding.js';
import { itemsAround } from './items-around.js';
import { selectField, selectorFor, type Selected } from './selector.js';

/** Names that the scan falls back on, has had to number, or has taken from a count such as "1–20 of 30". */
const MEANINGLESS =
  /^(filter|choices?|option|select|text|number|date|range|input|field)(_\w{1,4})?$|_\d$|^n_\d|_\d+_.*\d/;

/** A control that is labelled "Date" or "Windows 7" has the name that it should. */
const isOwnLabel = (name: string, field: Field): boolean =>
  name === slug(labelOf(field)) && !/^(filter|choices?|option|select)$|\d_/.test(name);

export interface VagueName {
  tool: string;
  name: string;
  selected: Selected | undefined;
  /** What the page shows of it, from which a name can be worked out. */
  shows: string;
}

export function vagueNames({ page, filters }: Offer): VagueName[] {
  return filters.flatMap(({ name: tool, properties }) =>
    properties
      .filter(({ name, field }) => MEANINGLESS.test(name) && !isOwnLabel(name, field))
      .map(({ name, field }) => ({
        tool,
        name,
        selected: selectField(page.tree, partsOfField(field), field),
        shows: shorten(
          [labelOf(field), ...field.choices.slice(0, 4).map(({ label }) => label)].filter(Boolean).join(', '),
          80,
        ),
      })),
  );
}

/** The likeliest list on a page where none was taken for the results. */
export function likelyResults({ page }: Offer): string | undefined {
  const links = page.inventory.links.filter(
    (link) => !chromeAround(link) && page.tree.isShown(link) && !page.pager?.elements.includes(link),
  );
  const lists = links.slice(0, 20).map((link) => itemsAround(link));
  const container = commonest(lists.flatMap((items) => (items[0] && containerOf(items[0])) ?? []));
  return container && selectorFor([container]);
}
