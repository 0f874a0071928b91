import { attribute, matches, query, rawText, tagOf } from '../../dom/node.js';
import { childrenOf, parentOf } from '../../dom/tree.js';
import { commonest, groupBy, share } from '../../model/collections.js';

/** The elements that make one result. A layout table can spend several rows on it. */
export type Item = [Element, ...Element[]];

const NOT_CONTENT =
  /^(h1|script|style|template|noscript|br|input|link|meta|thead|tfoot|colgroup|caption|legend|fieldset|option)$/;
const STATE_CLASS = /^(odd|even|first|last|active|selected|current|alt|row\d|clear\w*)$/;
const SAMPLE = 60;

function classesOf(element: Element): string[] {
  return (attribute(element, 'class').match(/\S+/g) ?? [])
    .filter((name) => !STATE_CLASS.test(name))
    .map((name) => name.replace(/\d+/g, ''));
}

export const signatureOf = (element: Element): string => `${tagOf(element)}.${classesOf(element).join('.')}`;

/** What an element looks like inside, whatever its classes. */
function shapeOf(element: Element): string {
  const parts = childrenOf(element, 6).map(tagOf);
  return `${tagOf(element)}>${parts.join()}${rawText(element).trim() ? '' : ' blank'}`;
}

/** Siblings that repeat as a pattern, such as a title row, a detail row and a spacer. */
function interleaved(siblings: Element[]): Item[] | undefined {
  const sample = siblings.slice(0, SAMPLE);
  const shapes = sample.map(shapeOf);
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
function alike(siblings: Element[]): Element[] {
  const sample = siblings.slice(0, SAMPLE);
  const tag = commonest(sample.map(tagOf));
  const name = commonest(sample.flatMap(classesOf)) ?? '';
  const named = sample.filter((sibling) => classesOf(sibling).includes(name));
  if (named.length < 2 || named.length < sample.length * 0.4)
    return siblings.filter((sibling) => tagOf(sibling) === tag);
  if (named.length === sample.length && siblings.length > SAMPLE * 4) return siblings;
  const shape = commonest(named.slice(0, 8).map(shapeOf));
  return siblings.filter((sibling) => classesOf(sibling).includes(name) || shapeOf(sibling) === shape);
}

const contentOf = (container: Element, most?: number): Element[] =>
  childrenOf(container, most).filter((child) => !NOT_CONTENT.test(tagOf(child)));

/** The children of `parents` that look like `model`. */
const like = (model: Element, parents: Element[]): Element[] =>
  groupBy(parents.flatMap((parent) => contentOf(parent, SAMPLE * 4)).slice(0, SAMPLE * 4), signatureOf).get(
    signatureOf(model),
  ) ?? [];

/** The ways in which a container's children can be read as a list. */
export function repeatsIn(container: Element): Item[][] {
  const children = contentOf(container);
  const own =
    (children.length > 3 && !matches(container, 'thead ~ tbody') && interleaved(children)) ||
    alike(children).map((child): Item => [child]);
  const parent = parentOf(container);
  if (!parent || own.length < children.length * 0.8 || !own[0]) return [own];

  // One list may be split over like containers: a grid over its rows, or an index over its letters.
  const siblings = like(container, [parent]);
  const grandparent = parentOf(parent);
  const twins =
    siblings.length < 2 && grandparent && /^[uo]l$/.test(tagOf(container))
      ? like(container, like(parent, [grandparent]))
      : siblings;
  if (twins.length < 2 || (tagOf(container) === 'tr' && query(parent, 'th'))) return [own];
  const shape = shapeOf(own[0][0]);
  const isUniform = own.slice(0, 4).every(([element]) => signatureOf(element) === signatureOf(own[0]![0]));
  const isLike = (cells: Element[]): boolean => cells.slice(0, 4).some((cell) => shapeOf(cell) === shape);
  const merged = twins
    .map((twin) => alike(contentOf(twin)))
    .filter(isLike)
    .flat();
  return isUniform ? [merged.map((element): Item => [element]), own] : [own];
}
