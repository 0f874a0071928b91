import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isValidSelector, matches } from '../../src/dom/node.js';
import { finish } from '../../src/dom/steps.js';
import { faultOf } from '../../src/detect/hints/given.js';
import type { Correction, Intent } from '../../src/inspect/corrections.js';
import { explain } from '../../src/inspect/explain.js';
import { nameOfElement } from '../../src/inspect/wording.js';
import { typesOf } from '../../src/model/contract.js';
import type { Hint } from '../../src/model/hint.js';
import type { Offer } from '../../src/offer/offer.js';
import { pagingOf } from '../../src/read/paging.js';
import { listingOf } from '../../src/read/results.js';
import { readTitle } from '../../src/read/titles.js';
import type { Withheld } from '../../src/safety/verdict.js';
import type { Descriptor } from '../../src/tools/descriptor.js';
import { parentOf } from '../../src/tree/structure.js';
import type { Corrections } from './corrections.js';
import { groundList } from './rows.js';
import { savePart } from './save.js';
import { snippet } from './snippet.js';

const INTENTS: Record<Intent, string> = {
  results: 'The results',
  open: 'What opens a result',
  next: 'The next page',
  previous: 'The previous page',
  submit: 'What runs the search',
  total: 'The total',
  content: 'The main text',
  field: 'A filter',
  safe: 'Safe: it only reads',
  hidden: 'Hidden from agents',
};

const ONLY_BY_POSITION =
  'Only its position tells this apart from its neighbours, and another thing may stand there tomorrow. Can you give it an id or a class? Or widen the pick, or type a selector.';

const EXTENT_OF_HIDING =
  'This hides whatever the selector matches, on every page. The same words in another place, such as an excerpt in a list, are not hidden.';

export interface CorrectView {
  offer: Offer | undefined;
  tools: Descriptor[];
  corrections: Corrections;
  /** The element that the owner has picked, or is pointing at. */
  element: Element | undefined;
  isPicking: boolean;
  togglePicking(): void;
  pick(element: Element): void;
}

function pickedPart({ corrections, pick }: CorrectView, offer: Offer, element: Element): TemplateResult {
  const parent = parentOf(element);
  return html`
    <div role="group" tabindex="-1" data-place="picked" aria-label="What it became" class="picked">
      <div class="caption">
        <code>${nameOfElement(element)}</code>
        ${parent && !matches(parent, 'html') ? html`<button @click=${() => pick(parent)}>Widen</button>` : nothing}
      </div>
      ${explain(offer, element).map(
        ({ became, grounds }) =>
          html`<p>${became}</p>
            ${groundList(grounds)}`,
      )}
    </div>
    <div role="group" aria-labelledby="should" class="choices">
      <span id="should" class="caption">It should be</span>
      ${Object.entries(INTENTS).map(
        ([intent, label]) =>
          html`<button @click=${() => corrections.add(intent as Intent, offer.page, element)}>${label}</button>`,
      )}
    </div>
  `;
}

/** What an agent would get now, in the terms that corrections change. */
function toolsNow({ page }: Offer, tools: Descriptor[]): TemplateResult {
  const { items, total } = finish(listingOf(page));
  const first = items[0] && `, from “${readTitle(page, items[0]).title}”`;
  const noteOn = ({ category, inputSchema, element }: Descriptor): string => {
    if (category === 'read' && element)
      return `${items.length}${total === undefined ? '' : ` of ${total}`}${first ?? ''}`;
    if (category === 'paginate')
      return Object.entries(pagingOf(page)?.moves ?? {})
        .flatMap(([move, control]) => (control ? move : []))
        .join(', ');
    return category === 'filter' || category === 'search' ? Object.keys(typesOf(inputSchema)).join(', ') : '';
  };
  return html`<span class="caption">Agents get now</span>
    <p role="status" aria-label="Tools now" class="now">
      ${tools.map((tool) => html`<span><code>${tool.name}</code> <small>${noteOn(tool)}</small></span> `)}
    </p>`;
}

function correctionPart(corrections: Corrections, correction: Correction, faults: Withheld[]): TemplateResult {
  const { as, checked } = correction;
  const box = (
    key: 'for' | 'label' | 'paths' | 'name' | 'description',
    label: string,
    placeholder = '',
  ): TemplateResult =>
    html`<label>
      <span>${label}</span>
      <input
        .value=${correction[key] ?? ''}
        placeholder=${placeholder}
        autocomplete="off"
        spellcheck="false"
        @change=${({ target }: Event) => corrections.edit(correction, { [key]: (target as HTMLInputElement).value.trim() })}
      />
    </label>`;
  const pages = Object.entries(checked).map(
    ([path, count]) => `${path} (${count || 'no'} ${count === 1 ? 'match' : 'matches'})`,
  );
  const problem = isValidSelector(correction.for)
    ? faults.find(({ label }) => label === faultOf(correction as Hint, '').label)?.message
    : correction.for
      ? 'This is not a valid CSS selector, so it is not applied.'
      : ONLY_BY_POSITION;
  const title = INTENTS[as === 'result' ? 'results' : as];
  return html`
    <div role="group" aria-label=${title} class="correction">
      <div class="caption">
        <b>${title}</b
        ><small class="outcome"
          >${corrections.isNew(correction) ? 'Only in this tab' : 'In force for all visitors'}</small
        ><button aria-label="Remove: ${title}" @click=${() => corrections.remove(correction)}>Remove</button>
      </div>
      ${box('for', 'Selector')} ${correction.label === undefined ? nothing : box('label', 'Label', 'Any words')}
      ${as === 'hidden' ? nothing : box('paths', 'Paths', 'All, or such as /shop/*')}
      ${as === 'field' ? [box('name', 'Name', 'Such as max_price'), box('description', 'Description')] : nothing}
      <small>Checked on ${pages.join(', ') || 'no page yet'}.</small>
      ${as === 'hidden' && corrections.isNew(correction) ? html`<small>${EXTENT_OF_HIDING}</small>` : nothing}
      ${problem ? html`<small class="failed">${problem}</small>` : nothing}
    </div>
  `;
}

function blockPart(corrections: Corrections): TemplateResult {
  const isStillHidden = corrections.removed.some(({ as }) => as === 'hidden');
  const howToPaste = html`<small>
    Put this in the body of the layout that has the script tag, in place of any <code>wcc-capabilities</code> element
    that is there now.
  </small>`;
  return html`
    <small>
      Your changes count only in this tab so far. Open your other kinds of page, and each selector is checked there too.
      ${isStillHidden ? 'What the page hid before stays hidden until the page has the new block.' : nothing}
    </small>
    ${savePart(corrections) ?? howToPaste} ${snippet({ purpose: 'All corrections', code: corrections.markup })}
    <div><button @click=${() => corrections.undo()}>Undo my changes</button></div>
  `;
}

export function correctPanel(view: CorrectView): TemplateResult {
  const { offer, corrections, element, isPicking } = view;
  if (!offer) return html`<p class="details">Nothing has been scanned. Status says why.</p>`;
  const { all } = corrections;
  return html`
    <div class="details">
      <button class="primary" data-place="pick" @click=${view.togglePicking}>
        ${isPicking ? 'Stop picking' : 'Pick on the page'}
      </button>
      <small aria-live="polite">
        ${
          isPicking
            ? element
              ? nameOfElement(element)
              : 'Click anything, or move with ↑ and ↓, widen with ←, narrow with → and press Enter.'
            : 'Picking presses nothing on the page.'
        }
      </small>
      ${element && !isPicking ? pickedPart(view, offer, element) : nothing} ${toolsNow(offer, view.tools)}
      ${repeat(
        all,
        ({ id }) => id,
        (each) => correctionPart(corrections, each, offer.faults ?? []),
      )}
      ${corrections.hasChanges ? blockPart(corrections) : nothing}
    </div>
  `;
}
