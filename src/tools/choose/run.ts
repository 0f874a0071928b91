import { answerWithText } from '../../act/answer-with-text.js';
import { Attempt } from '../../act/attempt.js';
import type { Call } from '../../act/call.js';
import { fill, restore } from '../../act/fill/fill.js';
import type { Rebind } from '../../act/fill/rebind.js';
import { refuseIfRedrawLoses } from '../../act/fill/unsaved.js';
import { Stage } from '../../act/stage.js';
import { hasNewLine, wordsOf, type Snapshot } from '../../act/witness/snapshot.js';
import { wantedOf } from '../../act/witness/values.js';
import { elementsOf, holds, labelOf } from '../../controls/field.js';
import { matches } from '../../dom/node.js';
import type { Answer } from '../../model/answer.js';
import { objectSchema, type Value, type Values } from '../../model/schema.js';
import type { Offer } from '../../offer/offer.js';
import { valuesOf, type Property, type Target } from '../../offer/target.js';
import { panelOf } from '../../read/text/folds.js';
import { lookAgain, notOnThisPage } from '../presence.js';
import { propertySchemas } from '../target-schema.js';
import type { Binding, Input, Runner } from '../tool.js';

const PATIENCE_MS = 700;

interface Bound extends Binding {
  start: Offer;
  target: Target;
}

async function bind(call: Call): Promise<Bound> {
  const start = await lookAgain(call);
  if (!start.choosers) throw notOnThisPage('tabs, variants or folded sections');
  return { start, target: start.choosers, inputSchema: objectSchema(propertySchemas(start.choosers, Infinity)) };
}

const propertiesIn = ({ choosers }: Offer): Property[] => choosers?.properties ?? [];

/** The text from the last thing that was chosen on, where the page is too long to reach it from the top. */
function answerWithChosen(call: Call, offer: Offer, values: Values): Promise<Answer> {
  const properties = propertiesIn(offer);
  const { name = '', field } = properties.findLast((each) => Object.hasOwn(values, each.name)) ?? {};
  const chosen =
    field?.kind === 'select' ? field.element : field?.choices.find(({ label }) => label === values[name])?.element;
  // The panels of the tabs before it are read too, and may be long.
  const reaching = (chosen && matches(chosen, '[role=tab]') && panelOf(chosen)) || chosen;
  return answerWithText(call, offer.page, { reaching }, { values: { ...valuesOf(properties), ...values } });
}

async function run(call: Call, values: Values, { start, target }: Bound): Promise<Answer> {
  const given = target.properties.filter(({ name }) => Object.hasOwn(values, name));
  if (given.every(({ name, field }) => holds(field, values[name] as Value)))
    return answerWithChosen(call, start, values);
  const rebind: Rebind = async () => propertiesIn(await lookAgain(call));
  refuseIfRedrawLoses(call, start, false);
  const work = async (stage: Stage): Promise<Answer> => {
    const { gate, before } = stage;
    const wanted = given.map((property) => wantedOf(property, values[property.name] as Value));
    const attempt = new Attempt(stage, { to: 'choose', tool: call.tool, wanted });
    try {
      for (const { name, field } of given) {
        stage.aimAt({
          isLearned: start.page.learned?.hasField('choose', field),
          key: `choose ${location.pathname} ${name}`,
          label: labelOf(field) || name,
          use: 'press',
          controls: elementsOf(field),
          trust: 'unclear',
          neverSubmits: true,
        });
        await fill(stage, rebind, undefined, values, [name]);
      }
      const isMet = (now: Snapshot): boolean => wordsOf(now) !== wordsOf(before) && hasNewLine(before, now);
      const settled = await stage.settle({ isMet, patience: PATIENCE_MS, followsText: true, isProof: true });
      const load = gate.held.at(-1);
      const answer = ({ offer }: Snapshot): Promise<Answer> => answerWithChosen(call, offer, values);
      return await (load ? attempt.cross(load, answer) : attempt.conclude(settled, answer));
    } catch (error) {
      if ((stage.isInterrupted || gate.stops.length > 0) && !call.tab.isLeaving)
        await restore(stage, rebind, target.properties, Object.keys(values));
      throw error;
    }
  };
  // Left in a basket's form, the focus would let the visitor's next Enter submit it.
  return Stage.run(call, start, work, true);
}

function sample(offer: Offer): Input | undefined {
  const [first] = propertiesIn(offer);
  const label = first?.field.choices.findLast(({ chosen }) => !chosen)?.label;
  return first && label ? { [first.name]: label } : undefined;
}

export const runner: Runner<Values, Bound> = { bind, run, sample };
