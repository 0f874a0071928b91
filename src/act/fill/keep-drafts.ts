import { type } from '../../controls/keyboard.js';
import { attribute, isConnected, matches, queryAll, tagOf } from '../../dom/node.js';
import type { Offer } from '../../offer/offer.js';
import type { Call } from '../call.js';
import { draftsOf } from './unsaved.js';

const BOXES = 'input,textarea';

const identityOf = (box: Element): string =>
  [tagOf(box), ...['id', 'name', 'aria-label', 'placeholder'].map((name) => attribute(box, name))].join('|');

/** A page may draw a part again, with an empty box where the visitor's text was. Returns how to type that back. */
export function keepDrafts(call: Call, { searches, filters }: Offer): () => void {
  const ours = new Set(
    [...searches, ...filters].flatMap(({ properties }) => properties.map(({ field }) => field.element)),
  );
  const drafts = draftsOf(call).filter((box) => matches(box, BOXES) && !ours.has(box)) as HTMLInputElement[];
  return () => {
    for (const old of drafts.filter((box) => !isConnected(box))) {
      const [twin, other] = queryAll<HTMLInputElement>(document, BOXES).filter(
        (box) => identityOf(box) === identityOf(old),
      );
      if (
        !twin ||
        other ||
        ![old.defaultValue, ''].includes(twin.value) ||
        twin.value === old.value ||
        twin.type === 'file'
      )
        continue;
      type(twin, old.value);
      call.edits.replace(old, twin);
    }
  };
}
