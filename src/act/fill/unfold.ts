// Finds choices that wait behind "Show more", or that appear only once other filters are lifted.
import { findChoice, opensPopup } from '../../controls/field.js';
import { click } from '../../controls/pointer.js';
import type { Value } from '../../model/schema.js';
import type { Property } from '../../offer/target.js';
import { invalidChoice } from '../invalid-choice.js';
import { Stage } from '../stage.js';
import type { Rebind } from './rebind.js';

const MOST_UNFOLDINGS = 8;
const UNFOLDING_MS = 1000;

/** Returns the wanted value as the page spells it. A choice that never shows ends the call. */
export async function unfold(stage: Stage, rebind: Rebind, start: Property, wanted: Value): Promise<Value> {
  const { name } = start;
  const labels = [wanted].flat().map(String).filter(Boolean);
  let { field } = start;
  if (field.choices.length === 0 || opensPopup(field) || labels.length === 0) return wanted;
  const missing = (): string | undefined => labels.find((label) => !findChoice(field.choices, label));
  for (let times = 0; missing() && field.more && times < MOST_UNFOLDINGS; times++) {
    const { more, choices } = field;
    stage.act(() => click(more));
    for (
      const deadline = performance.now() + UNFOLDING_MS;
      field.choices.length === choices.length && performance.now() < deadline;
    ) {
      await stage.breathe();
      field = (await rebind())?.find((each) => each.name === name)?.field ?? field;
    }
    if (field.choices.length <= choices.length) break;
  }
  const unknown = missing();
  if (unknown)
    throw invalidChoice(
      name,
      unknown,
      field.choices.map(({ label }) => label),
      `${name} must be one of the allowed choices.`,
    );
  const spelt = labels.map((label) => findChoice(field.choices, label)?.label ?? label);
  return Array.isArray(wanted) ? spelt : (spelt[0] ?? wanted);
}
