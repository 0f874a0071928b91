// The part of the probe that `wcc learn` uses: it tells what a page holds, and tries one control at a time.
import { tapKeeping, type Keeping } from '../../act/gate/keeping.js';
import { patchUntil } from '../../act/gate/patch.js';
import { LIVE } from '../../act/witness/sight.js';
import { pointAndClick } from '../../controls/pointer.js';
import { surfaceOf } from '../../controls/popup.js';
import { hintsFor } from '../../detect/hints/given.js';
import { fieldsOf } from '../../detect/page.js';
import { chromeAround } from '../../detect/regions.js';
import { matches, rawText } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import { firstOfEach } from '../../model/collections.js';
import type { ReadsHint } from '../../model/hint.js';
import { LEARNED_KEY } from '../../model/keys.js';
import type { Learned } from '../../model/learned.js';
import { mergeSettings } from '../../model/settings.js';
import { digest } from '../../model/text.js';
import type { Offer } from '../../offer/offer.js';
import { offerOn } from '../../runtime/own-scan.js';
import type { SharedRuntime } from '../../runtime/shared.js';
import { sampleWord } from '../../tools/sample.js';
import { bodyOf } from '../../tree/page-tree.js';
import { closest } from '../../tree/structure.js';
import { linesOf } from '../../tree/text.js';
import { linkLeads } from '../observe.js';
import { controlsOn, isSignOut, type Control } from './controls.js';
import { listingFacts, measure, type ListingFacts, type Measures } from './listing.js';

export interface Survey {
  url: string;
  showsSignOut: boolean;
  /** Where the links to the visitor's own profile lead, also from a closed menu. */
  profiles: string[];
  /** Whether the owner lets pages be read ahead for a signed-in visitor. */
  readsAhead: boolean;
  /** The owner's `reads` hints that count here. */
  reads: { request: string; paths: string[] }[];
  controls: Control[];
  /** A digest of each line of the page's words, without its numbers and its notices. */
  lines: string[];
  listing: ListingFacts;
  /** Safe links, and those of them that are in a menu. */
  links: string[];
  menu: string[];
}

export interface Learner {
  survey(): Promise<Survey>;
  measure(): Promise<Measures>;
  /** The page's text, with the state of each control. */
  readAll(): Promise<string>;
  /** Resolves to how long the timers that it has set will take, or to nothing if the control is not there. */
  press(control: Control): Promise<number | undefined>;
  /** Sets a field through its tool. Our gate lets its requests pass, because the browser's network judges them. */
  set(control: Control): Promise<Answer | undefined>;
  /** Ends a trial, and tells what the page has tried to keep in the browser since it began. None of that was kept. */
  kept(): Keeping[];
  adopt(learned: Learned): void;
}

const LONGEST_TIMER_MS = 2000;
const ANY_REQUEST: ReadsHint[] = ['POST /*', 'SOCKET /*'].map((request) => ({ as: 'reads', request }));

const keyOf = (control: Control): string => `${control.for} ${control.label}`;

const isToProfile = (link: Element): boolean => /^\s*((view|my|your|public)\s+)*profile?\s*$/i.test(rawText(link));

function surveyOf(runtime: SharedRuntime, offer: Offer): Survey {
  const { page } = offer;
  const { tree, inventory } = page;
  const settings = mergeSettings(runtime.basis.options);
  const { hints } = hintsFor(settings.hints, tree.url.pathname);
  const replace = (part: Element): string | undefined => (matches(part, LIVE) ? '' : undefined);
  const lines = linesOf(tree, [bodyOf(tree)], { limit: 100_000, replace }).map((line) => line.replace(/\P{L}+/gu, ''));
  const links = offer.closed ? [] : [...new Set(linkLeads(offer).map(({ url }) => url))];
  const isInMenu = (link: Element): unknown => chromeAround(link) && tree.isShown(link) && !closest(link, 'footer');
  const inMenus = new Set(inventory.links.filter(isInMenu).map((link) => page.link(link).url?.href));
  return {
    url: location.href,
    showsSignOut: [...inventory.links, ...inventory.buttons].some((each) => isSignOut(each) && tree.isShown(each)),
    profiles: inventory.links.filter(isToProfile).flatMap((link) => page.link(link).url?.href ?? []),
    readsAhead: settings.readAheadSignedIn,
    reads: hints.flatMap(({ request, paths }) => (request ? { request, paths } : [])),
    controls: firstOfEach(controlsOn(offer), keyOf).map(({ element, ...control }) => control),
    lines: [...new Set(lines.filter(Boolean).map(digest))],
    listing: listingFacts(offer),
    links,
    menu: links.filter((url) => inMenus.has(url)),
  };
}

export function createLearner(attached: () => Promise<SharedRuntime>): Learner {
  let trial = { tapping: new AbortController(), kept: new Set<Keeping>() };
  const scan = async (): Promise<Offer> => offerOn((await attached()).basis);
  const adopt = (learned: Learned): void => void Reflect.set(document, Symbol.for(LEARNED_KEY), learned);
  const find = async (control: Control): Promise<Element | undefined> =>
    controlsOn(await scan()).find((each) => keyOf(each) === keyOf(control))?.element;

  function begin(): void {
    trial.tapping.abort();
    const { tapping, kept } = (trial = { tapping: new AbortController(), kept: new Set() });
    tapKeeping(tapping.signal, { isWatched: () => true, onStop: (what) => kept.add(what) });
  }

  async function setValue(
    runtime: SharedRuntime,
    { as: tool }: Control,
    element: Element,
  ): Promise<Answer | undefined> {
    const { page, filters, choosers } = await scan();
    const properties = [filters, choosers ?? []]
      .flat()
      .flatMap((target) => (target.name === tool ? target.properties : []));
    const { name, field } = properties.find((each) => each.field.element === element) ?? {};
    if (!name || !field) return undefined;
    const call = (value: unknown): Promise<Answer> => runtime.execute(tool, { [name]: value });
    await runtime.rescan();
    begin();
    if (field.type === 'boolean') return call(!field.value);
    if (field.type === 'number')
      return call(field.bounds?.maximum === field.value ? field.bounds?.minimum : (field.bounds?.maximum ?? 1));
    if (field.type === 'text') return call(sampleWord(page));
    // A list that shows its choices only when it is open names them when it is given another.
    const labels = field.choices[0]
      ? field.choices.map(({ label }) => label)
      : ((await call('?')).error?.allowed ?? []);
    const other = labels.findLast((label) => ![field.value].flat().includes(label));
    return other === undefined ? undefined : call(other);
  }

  return {
    adopt,
    survey: async () => surveyOf(await attached(), await scan()),
    measure: async () => measure((await scan()).page),
    async readAll() {
      const { page } = await scan();
      const states = fieldsOf(page).map(({ value }) => JSON.stringify(value));
      return [...linesOf(page.tree, [bodyOf(page.tree)], { limit: 200_000 }), ...states].join('\n');
    },
    async press(control) {
      const element = await find(control);
      if (!element) return undefined;
      const pressing = new AbortController();
      let longest = 0;
      const timers = window as unknown as { setTimeout(work: unknown, delay?: number): number };
      patchUntil(pressing.signal, timers, 'setTimeout', (set) => (work, delay = 0, ...rest) => {
        if (delay <= LONGEST_TIMER_MS) longest = Math.max(longest, delay);
        return set.call(window, work, delay, ...rest);
      });
      begin();
      pointAndClick(surfaceOf(element));
      pressing.abort();
      return longest;
    },
    async set(control) {
      const [runtime, element] = [await attached(), await find(control)];
      if (!element) return undefined;
      const source = { options: () => ({ hints: ANY_REQUEST }), showInspector() {} };
      const entries = control.isOffered ? [] : [{ ...control, paths: ['*'] }];
      runtime.attach(source);
      adopt({ formatVersion: 1, entries, listings: [] });
      return setValue(runtime, control, element).finally(() => {
        adopt({ formatVersion: 1, entries: [], listings: [] });
        runtime.detach(source);
      });
    },
    kept() {
      trial.tapping.abort();
      return [...trial.kept];
    },
  };
}
