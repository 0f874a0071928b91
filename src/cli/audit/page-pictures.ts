import type { Mark } from '../../inspect/marks.js';
import { VIEWPORT } from '../browser.js';
import type { Pictures } from '../crawl/pictures.js';
import { markup, type Markup } from './markup.js';

const BADGE = 30;

interface Point {
  x: number;
  y: number;
}

/** A number stands at a corner of its own box, or else as near to it as it can without covering another number. */
function placeFor({ x, y, width, height }: Mark['box'], taken: Point[]): Point {
  const inside = (value: number, size: number): number => Math.min(Math.max(value, BADGE / 2), size - BADGE / 2);
  const places = Array.from(
    { length: 12 },
    (_, row) => (row % 2 ? y + height : y) + (row % 2 ? 1 : -1) * (BADGE / 3 + (row >> 1) * BADGE),
  ).flatMap((top) =>
    [x + Math.min(width, BADGE) / 2, x + width - Math.min(width, BADGE) / 2].map((left) => ({
      x: inside(left, VIEWPORT.width),
      y: inside(top, VIEWPORT.height),
    })),
  );
  return (
    places.find((place) => taken.every((other) => Math.hypot(other.x - place.x, other.y - place.y) >= BADGE)) ??
    (places[0] as Point)
  );
}

function marksOn({ subjects }: Pictures, marks: Mark[]): Markup[] {
  const taken: Point[] = [];
  return marks.map(({ subject, box }) => {
    const { x, y, width, height } = box;
    const place = placeFor(box, taken);
    taken.push(place);
    return markup`<g class="${subjects[subject]?.kind}"><rect x="${x}" y="${y}" width="${width}" height="${height}"/>
<line x1="${place.x}" y1="${place.y}" x2="${place.x}" y2="${place.y < y + height / 2 ? y : y + height}"/><circle cx="${place.x}" cy="${place.y}" r="${BADGE / 2 - 1}"/><text x="${place.x}" y="${place.y}">${subject + 1}</text></g>`;
  });
}

/** A page's pictures, with a key to the numbers on them. */
export function picturesPart(pictures: Pictures | undefined, page: string): Markup {
  if (!pictures) return markup`<p>No picture of ${page} could be taken.</p>`;
  const { subjects, screens } = pictures;
  const isShown = (index: number): boolean =>
    screens.some(({ marks }) => marks.some(({ subject }) => subject === index));
  return markup`<figure>${screens.map(
    ({
      image,
      marks,
    }) => markup`<div class="shot"><img loading="lazy" width="${VIEWPORT.width}" height="${VIEWPORT.height}" alt="A part of the page, with numbered marks" src="data:image/jpeg;base64,${image}">
<svg aria-hidden="true" viewBox="0 0 ${VIEWPORT.width} ${VIEWPORT.height}">${marksOn(pictures, marks)}</svg></div>`,
  )}<figcaption><small>${page}</small><ol>${subjects.map(
    ({ kind, label, note }, index) =>
      markup`<li><b class="${kind === 'offered' ? 'pass' : 'fail'}">${kind === 'offered' ? 'Offered' : 'Withheld'}:</b> ${label} <small>${note} ${!isShown(index) && 'It is not in a picture, because it is folded away, covered, moving or far down.'}</small>`,
  )}</ol></figcaption></figure>`;
}
