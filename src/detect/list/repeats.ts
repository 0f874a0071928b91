import { attribute, matches, query, rawText, shadowOf, tagOf } from '../../dom/node.js';
import { commonest, share } from '../../model/collections.js';
import { childrenOf, groupOf, lineage, partsOf, unwrapped, wrappedBy } from '../../tree/structure.js';

/** The elements that make one result. A layout table can spend several rows on it. */
export type Item = [Element, ...Element[]];

const NOT_CONTENT =
  /^(h1|script|style|template|noscript|br|input|link|meta|thead|tfoot|colgroup|caption|legend|fieldset|option)$/;
const STATE_CLASS = /^(odd|even|first|last|active|selected|current|alt|row\d|clear\w*)$/;
const SAMPLE = 60;
const BARE =
  ':is(div,span):not([class],[id],[role],[data-wcc],[onclick],[style*=height],[style*=absolute],[style*=order])';

function classesOf(element: Element): string[] {
  return (attribute(element, 'class').match(/\S+/g) ?? [])
    .filter((name) => !STATE_CLASS.test(name))
    .map((name) => name.replace(/\d+/g, ''));
}

export const signatureOf = (element: Element): string => `${tagOf(element)}.${classesOf(element).join('.')}`;

/** What an element looks like inside, whatever its classes. */
function shapeOf(element: Element, most = 6): string {
  const parts = partsOf(unwrapped(element), most).map(tagOf);
  return `${tagOf(unwrapped(element))}>${parts.join()}${rawText(element).trim() ? '' : ' blank'}`;
}

/** Siblings that repeat as a pattern, such as a title row, a detail row and a spacer. */
function interleaved(siblings: Element[]): Item[] | undefined {
  const sample = siblings.slice(0, SAMPLE);
  const shapes = sample.map((sibling) => shapeOf(sibling));
  // A shape that comes only at the start is a row of headings.
  const start = shapes.findIndex(
    (shape, index) =>
      index < 4 && !shape.endsWith('blank') && shapes.includes(shape, Math.max(index + 1, shapes.length / 2)),
  );
  const heads = shapes.flatMap((shape, index) => (shape === shapes[start] ? index : []));
  const gaps = heads.slice(1).map((head, index) => head - (heads[index] ?? 0));
  const period = commonest(gaps) ?? 1;
  const [head, follower] = sample.slice(start);
  if (!head || !follower || period < 2 || period > 4 || share(gaps, (gap) => gap === period) < 0.8) return undefined;
  if (heads.length * period < sample.length - 4) return undefined;
  // Cards that merely alternate in their details each have a title of their own.
  const titled = (element: Element): boolean => Boolean(query(element, 'h2,h3,h4,img'));
  if ((titled(head) && titled(follower)) || tagOf(head) === 'article') return undefined;
  const isAlike = tagOf(head) === 'li' || classesOf(head).some((name) => classesOf(follower).includes(name));
  if (isAlike && !query(head, 'a') === !query(follower, 'a')) return undefined;

  const items: Item[] = [];
  for (const sibling of siblings.slice(start)) {
    const last = items.at(-1);
    if (tagOf(sibling) === tagOf(head) && shapeOf(sibling) === shapes[start]) items.push([sibling]);
    else if (last && last.length < period) last.push(sibling);
    else if (signatureOf(sibling) === signatureOf(head) && classesOf(head).length > 0) items.push([sibling]);
  }
  return items;
}

/** The siblings that are of one kind: by a class that most of them share, or else by their tag. */
function alike(all: Element[]): Element[] {
  // A grid may pad its last row with more blank cells than it has items.
  const siblings =
    all.length > SAMPLE ? all : all.filter((each) => !matches(each, ':is(div,span,li):empty') || shadowOf(each));
  const sample = siblings.slice(0, SAMPLE);
  const tag = commonest(sample.map(tagOf));
  const name = commonest(sample.flatMap(classesOf)) ?? '';
  const named = sample.filter((sibling) => classesOf(sibling).includes(name));
  if (named.length < 2 || named.length < sample.length * 0.4)
    return siblings.filter((sibling) => tagOf(sibling) === tag);
  // A heading may share its class with what it heads.
  if (
    sample.some((sibling) => !matches(sibling, 'header,footer')) &&
    sample.some((sibling) => matches(sibling, 'header,footer'))
  )
    return alike(siblings.filter((sibling) => !matches(sibling, 'header,footer')));
  if (named.length === sample.length && siblings.length > SAMPLE * 4) return siblings;
  const shape = commonest(named.slice(0, 8).map((sibling) => shapeOf(sibling)));
  return siblings.filter((sibling) => classesOf(sibling).includes(name) || shapeOf(sibling) === shape);
}

/** A wrapper with a class may be all that marks a card. One with none says nothing. */
const withoutBareWrappers = (child: Element): Element =>
  matches(child, BARE) ? (wrappedBy(child).find((inner) => !matches(inner, BARE)) ?? unwrapped(child)) : child;

/** The element that an item stands in, past any bare wrappers of its own. */
export function containerOf([first]: Item): Element | undefined {
  const wrappers = lineage(first, 1).slice(1);
  return wrappers.find((near) => !matches(near, BARE)) ?? groupOf(first);
}

/** The element that says what a container is: itself, or the one around it if it is only a bare wrapper. */
export const ownerOf = (container: Element): Element =>
  lineage(container, 1).find((near) => !matches(near, BARE)) ?? container;

/** The reverse: the bare wrapper that holds all that is in an element, or else the element. */
function insideOf(owner: Element): Element {
  const chain = wrappedBy(owner);
  const end = chain.findIndex((inner, index) => index > 0 && !matches(inner, BARE));
  return chain.at(end < 0 ? -1 : end - 1) ?? owner;
}

const contentOf = (container: Element, most?: number): Element[] =>
  childrenOf(container, most)
    .map(withoutBareWrappers)
    .filter((child) => !NOT_CONTENT.test(tagOf(child)));

/** What stands in `parents`, or is wrapped there, and looks like `model`. */
const like = (model: Element, parents: Element[]): Element[] =>
  parents
    .flatMap((parent) => contentOf(insideOf(parent), SAMPLE * 4))
    .slice(0, SAMPLE * 4)
    .flatMap((part) => wrappedBy(part).findLast((inner) => signatureOf(inner) === signatureOf(ownerOf(model))) ?? []);

/** The ways in which a container's children can be read as a list. */
export function repeatsIn(container: Element): Item[][] {
  const children = contentOf(container);
  const own =
    (children.length > 3 && !matches(container, 'thead ~ tbody') && interleaved(children)) ||
    alike(children).map((child): Item => [child]);
  const parent = groupOf(container);
  if (!parent || own.length < children.length * 0.8 || !own[0]) return [own];

  // One list may be split over like containers: a grid over its rows, or an index over its letters.
  const siblings = like(container, [parent]);
  const grandparent = groupOf(parent);
  const twins =
    siblings.length < 2 && grandparent && /^[uo]l$/.test(tagOf(container))
      ? like(container, like(parent, [grandparent]))
      : siblings;
  if (twins.length < 2 || (tagOf(container) === 'tr' && query(parent, 'th'))) return [own];
  // Cards may differ after their first part. Rows all begin with a cell.
  const compared = tagOf(own[0][0]) === 'tr' ? undefined : 1;
  const shape = shapeOf(own[0][0], compared);
  const isUniform = own.slice(0, 4).every(([element]) => signatureOf(element) === signatureOf(own[0]![0]));
  const isLike = (cells: Element[]): boolean => cells.slice(0, 4).some((cell) => shapeOf(cell, compared) === shape);
  const merged = twins
    .map((twin) => alike(contentOf(own.length > 1 ? insideOf(twin) : twin)))
    .filter(isLike)
    .flat();
  return isUniform ? [merged.map((element): Item => [element]), own] : [own];
}
