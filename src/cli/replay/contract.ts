import { changesFrom, contractOf } from '../../model/contract.js';
import type { Step } from '../../model/recording.js';
import { capabilitiesOf } from '../mcp/catalogue.js';
import { Refused } from '../mcp/errors.js';
import type { Tab } from '../mcp/tab.js';

/** Stops a step whose tool is gone, or is no longer the one that was recorded. */
export async function refuseIfChanged(tab: Tab, { name, contract }: Step & { action: 'run' }): Promise<void> {
  const capability = capabilitiesOf(await tab.state()).find((each) => each.name === name);
  if (!capability)
    throw new Refused(tab.needsSignIn ? 'auth_required' : 'tool_missing', `The page no longer offers ${name}.`);
  const changes = contract ? changesFrom(contract, contractOf(capability.inputSchema, capability.risk)) : [];
  if (changes.length > 0) throw new Refused('tool_changed', `${name} ${changes.join(' and ')}.`);
}
