// What must be excluded for a tool to be gone.
import { elementsOf, type Field } from '../controls/field.js';
import type { Page } from '../detect/page.js';
import { query, rawText } from '../dom/node.js';
import type { Offer } from '../offer/offer.js';
import { offerOn } from '../runtime/own-scan.js';
import type { Basis } from '../runtime/shared.js';
import type { Descriptor } from '../tools/descriptor.js';
import type { Finding } from '../tools/tool.js';
import { formOf } from '../tree/forms.js';
import { FIELDS, HEADINGS } from '../tree/roles.js';
import { contains, isNear, surroundings } from '../tree/structure.js';
import { selectorFor, type Elements } from './selector.js';
import { findingsByTool } from './tool-findings.js';

const MOST_ROUNDS = 4;

/** The control, or each of its choices where it does not hold them. */
export function partsOfField(field: Field): Elements {
  const isWhole = field.choices.every((choice) => contains(field.element, choice.element));
  return isWhole ? [field.element] : ([...new Set(elementsOf(field))] as Elements);
}

export function elementsBehind(element: Element | undefined, finding: Finding | undefined): Element[] {
  const parts = finding?.target?.properties.flatMap(({ field }) => partsOfField(field)) ?? finding?.controls;
  return [...new Set(parts?.length ? parts : [element])].filter((each) => each !== undefined);
}

/** A pager has other links on other pages, so it is hidden as a whole. */
function pagerAround({ list }: Page, controls: Element[]): Element[] {
  const holderOf = (control: Element): Element =>
    surroundings(control, 4)
      .filter(
        (near) =>
          rawText(near).replace(/\s+/g, '').length < 150 &&
          !query(near, `${HEADINGS},${FIELDS}`) &&
          !(list && contains(near, list.container)),
      )
      .find(
        (near) =>
          controls.filter((other) => isNear(other, control, 3)).every((other) => contains(near, other)) &&
          near !== control,
      ) ?? control;
  return controls.map(holderOf);
}

function partsOf({ page, searches }: Offer, { category }: Descriptor, finding: Finding): Element[] {
  const elements = elementsBehind(finding.element, finding);
  if (category === 'paginate') return finding.controls ? pagerAround(page, elements) : [];
  const isSearchForm = (form: Element): boolean => searches.some(({ box }) => box?.form?.element === form);
  const wholeOf = (element: Element): Element => {
    const form = formOf(element);
    const holdsResults = form && page.list && contains(form, page.list.container);
    return form && !holdsResults && (category === 'search' || !isSearchForm(form)) ? form : element;
  };
  return elements.map(wholeOf);
}

/** Once some controls are excluded, the scan may find their twins, so it is tried until the tool is gone. */
export function selectorHiding(basis: Basis, offer: Offer, tool: Descriptor): string | undefined {
  const selectors: string[] = [];
  for (let round = 0, now = offer; round < MOST_ROUNDS; round++) {
    const finding = findingsByTool(now).get(tool.name);
    const parts = finding ? [...new Set(partsOf(now, tool, finding))] : [];
    if (parts.length === 0) break;
    const selector = selectorFor(parts as Elements, { isChanging: tool.category === 'paginate' });
    if (!selector) return undefined;
    selectors.push(selector);
    // Another box or list that takes the name is another tool.
    if (tool.category !== 'filter' && tool.category !== 'paginate') break;
    now = offerOn({ ...basis, options: [...basis.options, { exclude: selectors.join() }] });
  }
  return selectors.join(', ') || undefined;
}
