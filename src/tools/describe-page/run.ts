import { placeFor } from '../../act/answers.js';
import { isApproved, type Call } from '../../act/call.js';
import { withReadBacks } from '../../act/fill/read-backs.js';
import { inSlices } from '../../act/witness/look.js';
import { settlePending } from '../../act/witness/pending.js';
import type { Snapshot } from '../../act/witness/snapshot.js';
import { snapshotOf } from '../../act/witness/take-snapshot.js';
import { countsOf } from '../../controls/field.js';
import { webAddressOf, type Page } from '../../detect/page.js';
import { where } from '../../dom/steps.js';
import { fold } from '../../lexicon/match.js';
import type { Answer, ControlState } from '../../model/answer.js';
import { LIMITS } from '../../model/limits.js';
import { shorten } from '../../model/text.js';
import { findWithheld, groupWithheld, HIDDEN, refusalOf } from '../../offer/withheld.js';
import { hasCounts } from '../../read/counts.js';
import { fitItems, sizeOf } from '../../read/fit.js';
import { linkLabel, menuOf } from '../../read/menu.js';
import { withSortValues } from '../../read/order.js';
import type { Place } from '../../read/place.js';
import { isNavigable } from '../../safety/link-rules.js';
import { roughLabel } from '../link-labels.js';
import { lookAgain } from '../presence.js';
import { propertySchema } from '../target-schema.js';
import type { Runner } from '../tool.js';

interface Request {
  section?: 'overview' | 'links' | 'refused';
  query?: string;
  offset?: number;
  maxChars?: number;
}

type Matcher = (text: string) => boolean;

const CHOICES_SHOWN = 8;
const CHOICES_FOUND = 60;

function listing(control: ControlState, all: string[], count: number): ControlState {
  return all.length === 0
    ? control
    : { ...control, choices: all.slice(0, count), moreChoices: all.length > count ? all.length - count : undefined };
}

function* controlsOf(
  call: Call,
  { offer: { page, searches, filters, writes, choosers }, listing: results }: Snapshot,
  matches: Matcher,
  isSearching: boolean,
): Generator<ControlState> {
  for (const target of [searches, filters, choosers ?? [], writes].flat()) {
    const tool = call.registeredName(target.name);
    const write = writes.find((each) => each === target);
    const items = write?.items?.map(({ label }) => label).filter(matches) ?? [];
    if (tool && items.length > 0) yield listing({ tool, name: 'item', type: 'string' }, items, CHOICES_FOUND);
    for (const property of tool ? withSortValues(page, withReadBacks(call, target.properties)) : []) {
      const { name, field, description } = property;
      const labels = field.choices.map(({ label }) => label);
      const choices = matches(name) ? labels : labels.filter(matches);
      if ((choices.length === 0 && !matches(name)) || !isApproved(call, target.name, name)) continue;
      // What is typed into a form that writes is the visitor's own.
      const value =
        write && field.type === 'text'
          ? undefined
          : typeof field.value === 'string'
            ? shorten(field.value, 80) || undefined
            : field.value;
      const count = isSearching ? CHOICES_FOUND : CHOICES_SHOWN;
      const listed = choices.slice(0, count);
      const counts = hasCounts(field, results)
        ? countsOf(field.choices.filter(({ label }) => listed.includes(label)))
        : undefined;
      yield listing(
        { tool: tool as string, name, type: propertySchema(property).type, description, value, counts },
        choices,
        count,
      );
    }
  }
}

function shrinkControl(control: ControlState, room: number): ControlState {
  const choices = [...(control.choices ?? [])];
  const shrunk = { ...control, choices, counts: undefined, moreChoices: control.moreChoices ?? 0 };
  while (choices.length > 0 && sizeOf(shrunk) > room) shrunk.moreChoices += Number(choices.pop() !== undefined);
  return shrunk;
}

function* linksOf(page: Page, place: Place, candidates: Element[]): Generator<{ label: string; url: string }> {
  const seen = new Set<string>();
  for (const link of candidates) {
    if (!isNavigable(page, link)) continue;
    const entry = { label: linkLabel(page, link), url: place.show(webAddressOf(page, link) ?? page.tree.url) };
    const key = `${entry.label} ${entry.url}`;
    if (!seen.has(key)) yield entry;
    seen.add(key);
  }
}

function* after<Item>(offset: number, items: Iterable<Item>): Generator<Item> {
  for (const item of items) if (offset-- <= 0) yield item;
}

async function run(call: Call, request: Request): Promise<Answer> {
  const { section = 'overview', query = '', offset = 0, maxChars = LIMITS.answerChars } = request;
  const offer = await lookAgain(call);
  const { page } = offer;
  const place = placeFor(call, page);
  const wanted = fold(query);
  const matches: Matcher = (text) => !wanted || fold(text).includes(wanted);
  const snapshot = section === 'overview' ? await snapshotOf(call, offer) : undefined;
  const head: Answer = {
    status: 'succeeded',
    url: place.head.url,
    // The links are the way out of an error page, so they are given whatever is pending.
    ...(snapshot && settlePending(call, 'read_page', snapshot)),
    ...(page.partial && { partial: true }),
  };
  const paged = <Item>(
    items: Iterable<Item>,
    body: (taken: Item[]) => Partial<Answer>,
    shrink?: (item: Item, room: number) => Item,
  ): Answer =>
    fitItems(
      after(offset, items),
      maxChars,
      (taken, more) => ({ ...head, ...body(taken), ...(more && { nextOffset: offset + taken.length }) }),
      shrink,
    );

  if (section === 'links') {
    const matching = await inSlices(where(page.inventory.links, (link) => !wanted || matches(roughLabel(page, link))));
    return paged(linksOf(page, place, matching), (links) => ({ links }));
  }
  // What the visitor cannot see is no loss to their agent. The owner's report has it.
  const visible = (await inSlices(findWithheld(offer))).filter(({ label }) => label !== HIDDEN);
  const withheld = [...visible, ...(call.selection()?.dropped ?? [])];
  if (!snapshot) {
    const refusals = groupWithheld(withheld)
      .map(refusalOf)
      .map(({ risk: _, ...refusal }) => refusal);
    return paged(
      refusals.filter(({ label, code }) => matches(`${label} ${code}`)),
      (refused) => ({ refused }),
    );
  }
  const tools = call.toolsOffered(offer).flatMap((name) => call.registeredName(name) ?? []);
  let room = maxChars / 3;
  const labels = offset === 0 && call.registeredName('navigate') ? await inSlices(menuOf(page)) : [];
  const menu = labels.filter((label) => matches(label) && (room -= sizeOf(label) + 1) > 0);
  return paged(
    controlsOf(call, snapshot, matches, wanted !== ''),
    (controls) => ({ title: place.head.title, tools, ...(menu[0] && { menu }), withheld: withheld.length, controls }),
    shrinkControl,
  );
}

export const runner: Runner<Request> = { run };
