import { notKept } from '../../controls/driver.js';
import { holds, isSetByLinks, nextToPress } from '../../controls/field.js';
import { matches } from '../../dom/node.js';
import { failed, refused } from '../../model/answer.js';
import type { Value, Values } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';

/** The links still to follow. Each is followed once, except a sort direction, which one press may get wrong. */
export class LinkPlan {
  readonly #steps: string[];
  /** The column whose heading has been pressed. */
  sortedBy: Value | undefined;

  constructor(
    properties: Property[],
    readonly values: Values,
  ) {
    const isLifted = ({ name }: Property): number => Number(values[name] === '');
    const given = properties
      .filter(({ name, field }) => isSetByLinks(field) && Object.hasOwn(values, name))
      .sort((a, b) => isLifted(b) - isLifted(a));
    const [first, second] = given.filter(({ field }) => field.sorts);
    if (first?.field.sorts === 'direction' && first.field.value === undefined && !second) {
      const column = properties.find(({ field }) => field.sorts === 'column')?.name ?? 'that';
      throw refused('invalid_input', `The page does not show which column it is sorted by, so give ${column} too.`, {
        field: first.name,
      });
    }
    this.#steps = given.flatMap(({ name, field }) => Array<string>(field.sorts === 'direction' ? 2 : 1).fill(name));
  }

  get remaining(): string[] {
    return [...new Set(this.#steps)];
  }

  next(properties: Property[]): Element | undefined {
    for (let name; (name = this.#steps.shift());) {
      const wanted = this.values[name] as Value;
      const field = properties.find((property) => property.name === name)?.field;
      if (field ? holds(field, wanted) : wanted === '') continue;
      if (field?.sorts === 'column') this.sortedBy = wanted;
      if (field?.sorts === 'direction' && field.value === undefined) {
        throw failed('effect_not_observed', `Nothing shows which way the column is sorted. Leave ${name} out.`, {
          field: name,
        });
      }
      const link = field && nextToPress(field, wanted);
      // The choice that is in force may be plain text, with no link that lifts it.
      if (link && wanted === '' && !matches(link, 'a[href]')) throw notKept(name);
      if (link) return link;
      throw refused('not_found', `With the other filters set, the page does not offer that ${name}.`, {
        field: name,
        allowed: field?.choices.map(({ label }) => label),
      });
    }
    return undefined;
  }
}
