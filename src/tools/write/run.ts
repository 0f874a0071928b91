import { submitOnce } from '../../act/actions/submit-once.js';
import type { Call } from '../../act/call.js';
import { ask, fitsDialog, requireDialog, type Question } from '../../act/fill/confirm.js';
import { checkConstraints, fill, restore, targetChanged } from '../../act/fill/fill.js';
import type { Rebind } from '../../act/fill/rebind.js';
import { refuseIfInvalid, waitUntilEnabled } from '../../act/fill/submit.js';
import { refuseIfUnsaved } from '../../act/fill/unsaved.js';
import type { Aim } from '../../act/gate/aim.js';
import { invalidChoice } from '../../act/invalid-choice.js';
import { Stage } from '../../act/stage.js';
import { findChoice, holds, labelOf } from '../../controls/field.js';
import { requestOf } from '../../detect/forms.js';
import { attribute } from '../../dom/node.js';
import { nextTask } from '../../dom/steps.js';
import { MARKUP } from '../../lexicon/markup.js';
import { refused, type Answer } from '../../model/answer.js';
import type { Value, Values } from '../../model/schema.js';
import type { Offer } from '../../offer/offer.js';
import type { WriteForm, WriteTarget } from '../../offer/writes.js';
import { publicAddress } from '../../safety/redact.js';
import { withheld } from '../../safety/verdict.js';
import { lookAgain } from '../presence.js';
import { madeUpInput } from '../sample.js';
import type { Binding, Runner } from '../tool.js';
import { writeSchema } from './describe.js';

interface Bound {
  offer: Offer;
  target: WriteTarget;
  write: WriteForm;
  item: string | undefined;
}

async function bind(call: Call, item: unknown): Promise<Bound> {
  const offer = await lookAgain(call);
  const target = offer.writes.find(({ name }) => name === call.tool);
  const verdict = offer.withheld.find(({ label }) => label === `<wcc-tool> ${call.tool}`);
  if (!target)
    throw verdict && verdict.code !== 'invalid_opt_in'
      ? withheld(verdict)
      : refused('not_on_this_page', 'This page no longer has that form.');
  if (!target.items || typeof item !== 'string') return { offer, target, write: target, item: undefined };
  const card = findChoice(target.items, item);
  if (!card)
    throw invalidChoice(
      'item',
      item,
      target.items.map(({ label }) => label),
      'item must be the title of an item on this page.',
    );
  const write = card.resolve();
  if ('code' in write) throw withheld(write);
  return { offer, target, write, item: card.label };
}

const submitterOf = ({ button }: WriteForm): HTMLElement | undefined =>
  button?.submits ? (button.element as HTMLElement) : undefined;

const entriesOf = (write: WriteForm): [string, unknown][] =>
  write.form.isForm
    ? [
        ...new FormData(
          write.form.element as HTMLFormElement,
          submitterOf(write)?.matches(':enabled') && (submitterOf(write) as HTMLButtonElement).form
            ? submitterOf(write)
            : null,
        ),
      ]
    : [];

/** Everything about a form that the visitor's answer rests on. Tokens may be renewed in the meantime. */
function stateOf({ offer, write, item }: Bound): string {
  const { method, url } = requestOf(offer.page.tree, write.form, write.button?.element);
  const entries = entriesOf(write).filter(([name]) => !MARKUP.tokenKey.test(name));
  return JSON.stringify([
    method,
    url?.href,
    item,
    write.sideEffect,
    write.button?.wording,
    write.properties.map(({ name, field }) => [name, field.value]),
    entries,
  ]);
}

function questionFor({ offer, write, item }: Bound, given: Values): Question {
  const { method, url, action } = requestOf(offer.page.tree, write.form, write.button?.element);
  const shown = write.properties.filter(
    ({ name, field }) => Object.hasOwn(given, name) || (field.value !== undefined && field.value !== ''),
  );
  const line = ({ name, field }: WriteForm['properties'][number]): [string, unknown] => [
    labelOf(field) || name,
    field.value ?? '',
  ];
  const head: [string, unknown][] = item === undefined ? [] : [['Item', item]];
  const whole: Question = {
    action: write.description ? `${write.description.replace(/\.$/, '')} (${write.label})` : write.label,
    // A form that states neither is sent by its script, which may go anywhere.
    destination:
      url && (action || method !== 'get')
        ? `${method.toUpperCase()} ${publicAddress(url, offer.page.tree.url)}`
        : undefined,
    values: [...head, ...shown.map(line)],
  };
  const changed = shown.filter(({ name }) => Object.hasOwn(given, name));
  return fitsDialog(whole)
    ? whole
    : {
        ...whole,
        values: [
          ...head,
          ...changed.map(line),
          ['Other fields, sent as the page shows them', shown.length - changed.length],
        ],
      };
}

/** Until the visitor has been asked, filling in a form is trusted no more than any other action. */
const aimOf = ({ target }: Bound): Aim => ({
  key: `write ${location.pathname} ${target.name}`,
  label: target.label,
  use: 'form',
  trust: 'unclear',
});

async function confirmAndSubmit(stage: Stage, bound: Bound, values: Values): Promise<Answer> {
  const { call } = stage;
  const { form, button, properties } = bound.write;
  refuseIfInvalid(form.element, properties, button?.element);
  if (button) await waitUntilEnabled(button.element);
  const asked = await bind(call, bound.item);
  const [state, shown] = [stateOf(asked), entriesOf(asked.write)];
  stage.stopIfOver();
  ask(call, questionFor(asked, values));
  // Whatever the page queued while the dialog was open runs now, before the form is checked again.
  await nextTask();
  await stage.breathe();
  const now = await bind(call, bound.item).catch(() => undefined);
  if (now?.target.mode !== 'confirm' || now.write.form.element !== asked.write.form.element || stateOf(now) !== state)
    throw targetChanged();

  return submitOnce(stage, now.offer.page, aimOf(now), now.write, shown);
}

async function run(call: Call, { item: _, ...values }: Values, first: Bound): Promise<Answer> {
  let bound = first;
  const { offer, target, write: original } = bound;
  checkConstraints(original.properties, values);
  const typedOver = original.properties.find(
    ({ name, field }) =>
      Object.hasOwn(values, name) &&
      field.type === 'text' &&
      field.value &&
      call.edits.has(field.element) &&
      !holds(field, values[name] as Value),
  );
  if (typedOver)
    throw refused(
      'unsaved_input',
      `The visitor has typed in ${typedOver.name}, and that is not overwritten. Leave it out.`,
      { field: typedOver.name },
    );
  if (target.mode === 'confirm') {
    requireDialog(call);
    if (original.form.isForm && attribute(original.form.element, 'action') + attribute(original.form.element, 'method'))
      refuseIfUnsaved(call, offer, original.form.element);
  }

  const rebind: Rebind = async () => (bound = await bind(call, bound.item)).write.properties;
  const work = async (stage: Stage): Promise<Answer> => {
    stage.aimAt(aimOf(bound));
    try {
      if (!(await fill(stage, rebind, original.properties, values))) throw targetChanged();
      // A GET form that submits itself on a change has been held, and must not go without the visitor.
      stage.gate.dropHeld();
      if (target.mode === 'confirm') return await confirmAndSubmit(stage, bound, values);
      (bound.write.button?.element ?? bound.write.properties[0]?.field.element)?.scrollIntoView({ block: 'center' });
      return {
        status: 'prepared',
        message: 'The form is filled in and has not been submitted. The visitor can check it and submit it.',
      };
    } catch (error) {
      stage.gate.aimAt(aimOf(bound));
      await restore(stage, rebind, original.properties, Object.keys(values));
      throw error;
    }
  };
  return Stage.run(call, offer, work, true);
}

/** A required field that already has a value needs none from the agent. */
function requiredOf({ target, write: { properties } }: Bound): string[] {
  const isEmpty = (name: string): boolean => !properties.find((property) => property.name === name)?.field.value;
  return (writeSchema({ ...target, properties }).required ?? []).filter(isEmpty);
}

/** Runs a `<wcc-tool>` in `prepare` or `confirm` mode. */
export const runner: Runner<Values, Bound & Binding> = {
  async bind(call, input) {
    const bound = await bind(call, (input as { item?: unknown } | null)?.item);
    const schema = writeSchema({ ...bound.target, properties: bound.write.properties }, Infinity);
    return { ...bound, inputSchema: { ...schema, required: requiredOf(bound) } };
  },
  run,
  sample({ page, writes }, name, inputSchema) {
    const item = writes.find((each) => each.name === name)?.items?.[0]?.label;
    return { ...madeUpInput(page, inputSchema), ...(item && { item }) };
  },
};
