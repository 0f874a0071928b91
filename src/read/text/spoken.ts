// What a page says without words: by an icon, a greyed button, a date in a tooltip or an embedded frame.
import { datesWithin, readDates } from '../../controls/date-formats.js';
import { attribute, matches, numberIn, query, queryAll, rawText, tagOf } from '../../dom/node.js';
import { shorten, tidy } from '../../model/text.js';
import type { PageTree } from '../../tree/page-tree.js';
import { textOf } from '../../tree/text.js';
import { stateOf } from './states.js';

const NAME_CHARS = 100;
const EMBEDDED: Record<string, string> = {
  iframe: 'Frame',
  frame: 'Frame',
  object: 'Embedded file',
  embed: 'Embedded file',
  video: 'Video',
  audio: 'Audio',
  canvas: 'Drawing',
};

const nameOf = (element: Element): string =>
  shorten(tidy(attribute(element, 'aria-label') || attribute(element, 'title')), NAME_CHARS);

/** The name of an icon or a row of stars. */
export function iconName(tree: PageTree, element: Element): string | undefined {
  if (matches(element, 'svg')) {
    const title = query(element, ':scope > title');
    const sliders = queryAll(element, '[role=slider]').filter(tree.isRendered);
    if (sliders.length > 0) return sliders.map((slider) => stateOf(tree, slider)).join(', ');
    return matches(element, '[aria-hidden=true]')
      ? ''
      : nameOf(element) || shorten(tidy(title ? rawText(title) : ''), NAME_CHARS);
  }
  if (matches(element, '[role=img][aria-label]')) return nameOf(element);
  const mayBeIcon = matches(
    element,
    ':is([aria-label],[title]):is(i,span,div,p,td):not([role],[tabindex],[aria-hidden=true],a *,button *)',
  );
  // A link's name with a number in it, as on a row of stars, says more than where it leads.
  const isRating = matches(element, 'a:is([aria-label],[title])') && /\d/.test(nameOf(element));
  const isDrawn =
    (mayBeIcon || isRating) &&
    !query(element, 'a,button,input,img,iframe,p') &&
    !/[\p{L}\d]/u.test(textOf(tree, element, { limit: 20 }));
  return isDrawn ? nameOf(element) : undefined;
}

/** What stands for content that we cannot read. Pixels that only count visits are no content. */
export function noteFor(element: Element): string | undefined {
  const kind = Object.hasOwn(EMBEDDED, tagOf(element)) && EMBEDDED[tagOf(element)];
  if (!kind) return undefined;
  const isSpeck = ['width', 'height'].some((side) => (numberIn(element, side) ?? 2) < 2);
  const name = nameOf(element);
  return isSpeck || matches(element, '[aria-hidden=true]') ? '' : `[${kind}, not read${name && `: ${name}`}]`;
}

/** The day that markup gives for a text such as "3 years ago". */
export function exactDateOf(element: Element): string | undefined {
  if (!matches(element, '[datetime]:not(del,ins),[title]:not(img)')) return undefined;
  const stated = attribute(element, 'datetime') || attribute(element, 'title');
  // A time in UTC may be on another day than the time that is shown beside it.
  if (/\d:\d\d.*(Z|[+-]00:?00)$/.test(stated) && /\d:\d\d|\d ?[ap]m\b/i.test(rawText(element)))
    return datesWithin(rawText(element))[0];
  const [date, ...others] = stated.length < 60 && /\d{4}/.test(stated) ? readDates(stated) : [];
  return others.length === 0 && rawText(element).trim().length < 40 ? date : undefined;
}

/** What follows an element's own text. */
export function remarkOn(element: Element): string {
  if (matches(element, 'button:disabled,input:disabled,:is(a,button,[role])[aria-disabled=true]')) return '(disabled)';
  const date = exactDateOf(element);
  return date && !readDates(rawText(element)).includes(date) ? `(${date})` : '';
}
