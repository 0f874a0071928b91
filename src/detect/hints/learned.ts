// A learnt file's entries, bound to the live page. They are weaker than hints: none overrules words, or opens the gate.
import { labelOf, type Field } from '../../controls/field.js';
import { parseAddress } from '../../dom/address.js';
import { isValidSelector, matches, queryAll } from '../../dom/node.js';
import type { Ground } from '../../model/clue.js';
import { memoize } from '../../model/collections.js';
import type { Learned, LearnedEntry } from '../../model/learned.js';
import { matchesPath } from '../../model/paths.js';
import { wordingOf } from '../../tree/names.js';
import { isInExcluded, type PageTree } from '../../tree/page-tree.js';
import type { Inventory } from '../../tree/walk.js';
import { withoutNumbers } from './label.js';
import type { PageHints } from './page-hints.js';

type Kind = LearnedEntry['as'];

export const LEARNT: Ground = { id: 'learned', reason: 'wcc learn has tried it, and it only reads' };

const MOST_MATCHES = 300;

/** A list's label may go on to say what is chosen. */
export const fieldLabelOf = (field: Field): string => withoutNumbers(labelOf(field).replace(/[,:].*/, ''));

export class LearnedNotes {
  readonly listings: Learned['listings'];
  readonly #entries: LearnedEntry[];

  constructor(
    { entries, listings }: Learned,
    private readonly tree: PageTree,
    private readonly inventory: Inventory,
    hints: PageHints | undefined,
  ) {
    const isVouched = (request: string): boolean => {
      const [method = '', address = ''] = request.split(' ');
      const url = parseAddress(address, tree.url);
      return Boolean(url && hints?.callsRead(method.toLowerCase(), url));
    };
    const isOverruled = ({ as }: LearnedEntry): boolean =>
      Boolean(hints?.all.some((hint) => hint.as === as || (hint.as === 'result' && as === 'results')));
    this.listings = listings;
    this.#entries = entries.filter(
      (entry) =>
        entry.paths.some((path) => matchesPath(path, tree.url.pathname)) &&
        (entry.needs ?? []).every(isVouched) &&
        !isOverruled(entry),
    );
  }

  /** What an entry's selector has, whatever its label. */
  readonly #candidates = memoize((selector: string): Element[] =>
    (isValidSelector(selector) ? this.inventory.roots : [])
      .flatMap((root) => queryAll(root, selector).slice(0, MOST_MATCHES))
      .filter((element) => !isInExcluded(this.tree, element)),
  );

  readonly #labelsOf = memoize((element: Element): string[] => wordingOf(this.tree, element).map(withoutNumbers));

  #matching({ for: selector, label }: LearnedEntry): Element[] {
    return this.#candidates(selector).filter((element) => !label || this.#labelsOf(element).includes(label));
  }

  readonly selected = memoize((kind: Kind): Element[] =>
    this.#entries.flatMap((entry) => {
      const found = entry.as === kind ? this.#matching(entry) : [];
      // Of controls that are alike, only the first was tried.
      return kind === 'view' ? (found.find(this.tree.isShown) ?? []) : found;
    }),
  );

  shown(kind: Kind): Element | undefined {
    return this.selected(kind).find(this.tree.isShown);
  }

  has(kind: Kind, element: Element): boolean {
    return this.selected(kind).includes(element);
  }

  hasField(kind: Kind, field: Field): boolean {
    return this.#entries.some(
      (entry) =>
        entry.as === kind &&
        isValidSelector(entry.for) &&
        matches(field.element, entry.for) &&
        (entry.label ?? '') === fieldLabelOf(field),
    );
  }

  /** The entries that should be on this page, and are not. */
  unfit(fields: Field[]): LearnedEntry[] {
    const hasField = ({ for: selector, label = '' }: LearnedEntry): boolean =>
      fields.some((field) => this.#candidates(selector).includes(field.element) && fieldLabelOf(field) === label);
    return this.#entries.filter((entry) => !entry.sometimes && this.#matching(entry).length === 0 && !hasField(entry));
  }
}
