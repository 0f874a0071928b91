import { elementsOf } from '../../controls/field.js';
import { attribute, matches, query, rawText } from '../../dom/node.js';
import { mentions } from '../../lexicon/match.js';
import { refused } from '../../model/answer.js';
import type { Offer } from '../../offer/offer.js';
import type { Property } from '../../offer/target.js';
import { holdsNewText } from '../../safety/edits.js';
import { judgeField } from '../../safety/field-rules.js';
import { controlsOf, formOf, inputType } from '../../tree/forms.js';
import { closest, contains } from '../../tree/structure.js';
import type { Call } from '../call.js';
import { postedSince } from '../gate/habits.js';
import { timedRequest, unprompted } from '../gate/traffic.js';

/** How soon after a submission its script is taken to send it. */
const SENDING_MS = 500;

const ONWARD = ['continu*|proceed|step|review|fortfahren|devam|продолж*'];

const propertiesOf = ({ searches, filters }: Offer): Property[] =>
  [...searches, ...filters].flatMap((target) => target.properties);

/** Whether a control differs from its markup, as it also does after the browser has restored a form. */
export function differsFromMarkup(element: Element): boolean {
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options];
    const preset = options.some((option) => option.defaultSelected) || element.multiple || element.size > 1;
    return preset ? options.some((option) => option.selected !== option.defaultSelected) : element.selectedIndex > 0;
  }
  const input = element as HTMLInputElement;
  return matches(element, 'input,textarea') && (input.checked !== input.defaultChecked || holdsNewText(input));
}

function holdsText(element: Element): boolean {
  if (matches(element, 'input,textarea')) {
    return (
      /^(text|textarea|email|tel|url|number|password|file|date|datetime-local)$/.test(inputType(element)) &&
      (element as HTMLInputElement).value.trim() !== ''
    );
  }
  return element instanceof HTMLElement && element.isContentEditable && rawText(element).trim() !== '';
}

/** A script that takes a submission over may send it, or find it invalid. Only its request shows which. */
function wasSent({ edits }: Call, element: Element): boolean {
  const at = edits.handedOverAt(element);
  const form = formOf(element);
  if (at === undefined || !form || query(form, ':invalid,[aria-invalid=true]')) return false;
  return performance.getEntriesByType('resource').some((entry) => {
    const [request, progress] =
      (entry.startTime >= at && entry.startTime < at + SENDING_MS && timedRequest(entry)) || [];
    const kind = request && unprompted(request);
    return kind?.intent.isSameSite && !kind.isPing && Number(progress?.status) < 400;
  });
}

export const draftsOf = (call: Call): Element[] =>
  call.edits.all().filter((element) => holdsText(element) && !wasSent(call, element));

/** A form of several steps takes the earlier ones off the page, and keeps their text only in its script's memory. */
function earlierSteps({ edits }: Call): Element[] {
  const isPosted = (since: number): boolean =>
    postedSince(since)
      .map((url) => unprompted({ method: 'post', url, body: '', isBeacon: false }))
      .some(({ intent, isPing }) => !isPing && !intent.saysRead);
  return edits.gone().flatMap(({ element, press }) => {
    const button =
      press?.target instanceof Element
        ? (closest(press.target, 'button,input,a,[role=button]') ?? press.target)
        : undefined;
    const label = button ? rawText(button).slice(0, 40) || attribute(button, 'value') : '';
    const goesOn = press && mentions(label, 'next', ONWARD) && !isPosted(press.timeStamp);
    return goesOn && holdsText(element) && !matches(element, '[type=search i],[name=q]') ? element : [];
  });
}

/** Rich-text editors live in frames, whose events do not reach us. Having something to undo shows typing. */
function holdsFramedDraft(frame: Element): boolean {
  const inner = (frame as HTMLIFrameElement).contentDocument;
  return Boolean(inner?.body?.isContentEditable && rawText(inner.body).trim() && inner.queryCommandEnabled('undo'));
}

/** Leaving would lose what the visitor has typed. A query in a search box is not worth keeping them for. */
export function refuseIfUnsaved(call: Call, offer: Offer, ownForm?: Element): void {
  const owned = new Set(propertiesOf(offer).map(({ field }) => field.element));
  const isOthers = (element: Element): boolean =>
    !owned.has(element) && !(ownForm && (formOf(element) === ownForm || contains(ownForm, element)));
  const drafts = [...draftsOf(call), ...earlierSteps(call), ...offer.page.inventory.frames.filter(holdsFramedDraft)];
  if (drafts.some(isOthers)) {
    throw refused(
      'unsaved_input',
      'The visitor has typed text that is not sent yet, and this could lose it. Ask them to send or clear it.',
    );
  }
}

/** Redrawing the results would lose text typed into one of them. With no results here, a search replaces the whole view. */
export function refuseIfRedrawLoses(call: Call, offer: Offer, mayReplaceView: boolean): void {
  const { list } = offer.page;
  if (mayReplaceView && !list?.isClear) refuseIfUnsaved(call, offer);
  else if (draftsOf(call).some((element) => list?.holds(element))) refuseIfUnsaved(call, offer);
}

/** Submitting would also send what the visitor has changed in controls that no tool owns, such as a bulk action. */
export function refuseIfChanged(call: Call, offer: Offer, form: Element | undefined): void {
  if (!(form instanceof HTMLFormElement)) return;
  const { page } = offer;
  const owned = new Set(propertiesOf(offer).flatMap(({ field }) => elementsOf(field)));
  const fields = page.forms.find((facts) => facts.element === form)?.fields ?? [];
  // Stand-ins for styled controls and page-number boxes are filled by scripts, and act on nothing.
  const inert = new Set(
    fields
      .filter((field) => (judgeField(page, field)?.code ?? 'hidden') === 'hidden' && !call.edits.has(field.element))
      .flatMap(elementsOf),
  );
  const controls = new Set([...page.inventory.controls, ...controlsOf(form)]);
  for (const control of controls) {
    if (formOf(control) !== form || owned.has(control) || inert.has(control) || !attribute(control, 'name')) continue;
    const isTicked = matches(control, '[type=checkbox i]:checked') && call.edits.has(control);
    if (differsFromMarkup(control) || isTicked) {
      throw refused(
        'unsaved_input',
        'The visitor has changed another control in this form, and submitting would send that too. Ask them to finish or undo it.',
      );
    }
  }
}
