// A date whose year, month and day are each a spin button.
import { ariaName } from '../dom/names.js';
import { attribute, matches, numberIn, queryAll } from '../dom/node.js';
import { closest, lineage } from '../dom/tree.js';
import type { FieldState } from '../scan/field-state.js';
import type { Labeller } from '../scan/labels.js';
import { titleBefore } from '../scan/titles.js';
import type { ControlWidget } from '../scan/widget.js';

const SEGMENT = '[role=spinbutton i]:not(input)';

/** The year, month and day, told apart by how high they go. */
function inOrder(segments: Element[]): Element[] {
  const upTo = (least: number, most: number): Element[] =>
    segments
      .filter(
        (each) => Number(attribute(each, 'aria-valuemax')) >= least && Number(attribute(each, 'aria-valuemax')) <= most,
      )
      .slice(0, 1);
  return [...upTo(1000, Infinity), ...upTo(12, 12), ...upTo(28, 31)];
}

export const isBlankSegment = (segment: Element): boolean =>
  !numberIn(segment, 'aria-valuenow') || matches(segment, '[data-placeholder=true],[aria-valuetext=empty i]');

const holderOf = (segment: Element): Element | undefined =>
  lineage(segment, 4).find((near) => queryAll(near, SEGMENT).length > 2);

function read(segments: Element[], labeller: Labeller): FieldState[] {
  const ordered = inOrder(segments.slice(0, 3));
  const [element] = segments;
  if (!element || ordered.length < 3) return [];
  const parts = ordered.map((each, index) => attribute(each, 'aria-valuenow').padStart(index ? 2 : 4, '0'));
  const group = closest(element, '[role=group]');
  const label = (group && ariaName(labeller.view, group)) || titleBefore(labeller.view, element);
  const value = ordered.some(isBlankSegment) ? '' : parts.join('-');
  return [{ type: 'text', element, labels: [label || 'Date'], choices: [], value, bounds: { format: 'date' } }];
}

export const dateSegments: ControlWidget = {
  selector: SEGMENT,
  groupKey: holderOf,
  // An empty field may hide its segments behind its label.
  isUsable: (view, element) => (view.isRendered(element) && lineage(element, 5).some(view.isShown)) || undefined,
  // One field may hold both ends of a range.
  read: (segments, labeller) =>
    [segments, ...(segments.length === 6 ? [segments.slice(3)] : [])].flatMap((date) => read(date, labeller)),
  set({ element }, wanted, hands) {
    const all = queryAll(holderOf(element) ?? element, SEGMENT);
    return hands.spinDate(inOrder(all.slice(all.indexOf(element)).slice(0, 3)), String(wanted));
  },
};
