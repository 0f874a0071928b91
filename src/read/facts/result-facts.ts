import type { Facts } from '../../model/answer.js';
import type { Line } from '../text/line.js';
import { amountsIn } from './amounts.js';
import type { Locale } from './currencies.js';
import { onlyPriceAmong } from './prices.js';
import { agreed, availabilitiesIn, datesIn, ratingsIn } from './shown.js';

/** Without the keys that have no value, which would still show in a tool's own result. */
export const defined = <Shape extends object>(facts: Shape): Shape =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined && value !== '')) as Shape;

/** The facts in a result's lines, which do not include its title. */
export function factsIn(lines: Line[], locale: Locale): Facts {
  const amounts = lines.flatMap((_, index) => amountsIn(lines, index, locale));
  return defined({
    ...onlyPriceAmong(amounts, locale),
    availability: agreed(availabilitiesIn(lines)),
    rating: agreed(ratingsIn(lines)),
    date: agreed(datesIn(lines)),
  });
}
