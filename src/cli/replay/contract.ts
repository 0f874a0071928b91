import { typesOf, changesFrom } from '../../model/contract.js';
import { inAgreedTerms } from '../../model/history.js';
import type { Step } from '../../model/recording.js';
import { capabilitiesOf } from '../mcp/catalogue.js';
import { Refused } from '../mcp/errors.js';
import type { Tab } from '../mcp/tab.js';

/** Stops a step whose tool is gone, or is no longer the one that was recorded. */
export async function refuseIfChanged(
  tab: Tab,
  { name, contract, input }: Step & { action: 'run' },
  isEarlier: boolean,
): Promise<void> {
  const state = await tab.state();
  const capability = capabilitiesOf(state).find((each) => each.name === name);
  if (!capability)
    throw new Refused(tab.needsSignIn ? 'auth_required' : 'tool_missing', `The page no longer offers ${name}.`);
  if (!contract) return;
  const history = state.tools.find((tool) => tool.name === name)?.history ?? {};
  const live = inAgreedTerms(contract.properties, typesOf(capability.inputSchema), history, isEarlier);
  // An earlier scan may have offered what was no property at all, which matters only if the step uses it.
  const agreed = Object.entries(contract.properties).filter(
    ([key]) => !isEarlier || Object.hasOwn(live, key) || Object.hasOwn(input, key),
  );
  const changes = changesFrom(
    { ...contract, properties: Object.fromEntries(agreed) },
    { properties: live, risk: capability.risk },
  );
  if (changes.length > 0) throw new Refused('tool_changed', `${name} ${changes.join(' and ')}.`);
}
