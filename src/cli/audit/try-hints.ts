// A hint goes into a layout that many pages share, so it is suggested only once it has been tried on them.
import type { Mend } from '../../inspect/mendable.js';
import { groupBy } from '../../model/collections.js';
import type { Hint } from '../../model/hint.js';
import { countsOn } from '../../model/paths.js';
import { split } from '../../model/settings.js';
import type { Crawl } from '../crawl/crawl.js';
import { ask, within } from '../probe.js';
import type { Evidence } from './check.js';

/** Each costs a scan of every page on which it counts. The next audit tries the rest. */
const MOST_TRIED = 40;
const PAGE_MS = 30_000;

/** Hints that differ only in their paths become one. */
function merged(hints: Hint[]): Hint[] {
  return [...groupBy(hints, ({ paths, ...hint }) => JSON.stringify(hint)).values()].map((like) => ({
    ...like[0],
    paths: [...new Set(like.map(({ paths }) => paths))].join(' '),
  }));
}

/** The hints of each line of evidence, where they clear it on every page that has it and change nothing else on any. */
export async function provenHints(crawl: Crawl, evidence: Evidence[]): Promise<Map<Evidence, Hint[]>> {
  const candidates = evidence.filter(({ flaws }) => flaws?.every(({ hint }) => hint)).slice(0, MOST_TRIED);
  const proven = new Map(
    candidates.map((each) => [
      each,
      merged(each.flaws?.map(({ hint, visit }) => ({ ...(hint as Hint), paths: visit.pattern })) ?? []),
    ]),
  );
  for (const visit of crawl.visits) {
    const due = [...proven].filter(([, hints]) =>
      hints.some(({ paths }) => countsOn(split(paths), visit.address.pathname)),
    );
    if (due.length === 0) continue;
    const mends = due.map(([{ flaws = [] }, hints]): Mend => ({
      key: flaws[0]?.key ?? '',
      hints,
      isHere: flaws.some((flaw) => flaw.visit === visit),
    }));
    const verdicts = await crawl.revisit(visit, (page) => within(PAGE_MS, ask(page, 'tryMends', mends)));
    for (const [index, [each]] of due.entries()) if (!verdicts?.[index]) proven.delete(each);
  }
  return proven;
}
