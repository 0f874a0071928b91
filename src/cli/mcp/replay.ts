import { createInterface } from 'node:readline';
import { changesFrom, typesOf } from '../../model/contract.js';
import { inAgreedTerms, isFromEarlierScan } from '../../model/history.js';
import type { BrowserOptions } from '../browser.js';
import { Failure } from '../failure.js';
import { readStored } from '../files.js';
import { counted, note, print, printJson } from '../terminal.js';
import { capabilitiesOf } from './catalogue.js';
import { Errand } from './errand.js';
import { Refused, type Reply } from './errors.js';
import { RECORDING, type Step } from './recording.js';
import { Sites } from './sites.js';
import type { AskPerson, Tab } from './tab.js';

/** Asks on the terminal. Anything but yes, including the end of input, is no. */
function terminalAsker(): { ask: AskPerson; close(): void } {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const ask: AskPerson = async (question) => {
    for (const line of [...question.split('\n'), 'Allow it? [y/N]']) note(line);
    return /^\s*y(es)?\s*$/i.test(String((await lines.next()).value));
  };
  return { ask, close: () => input.close() };
}

async function refuseIfChanged(
  tab: Tab,
  { name, contract, input }: Step & { action: 'run' },
  isEarlier: boolean,
): Promise<void> {
  const state = await tab.state();
  const capability = capabilitiesOf(state).find((each) => each.name === name);
  if (!capability)
    throw new Refused(tab.needsSignIn ? 'auth_required' : 'tool_missing', `The page no longer offers ${name}.`);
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

async function perform(errand: Errand, tab: Tab, step: Step, ask: AskPerson, isEarlier: boolean): Promise<Reply> {
  if (step.action === 'close') return errand.closePage(tab.site);
  if (step.action === 'open') return errand.openPage(tab.site + step.path.replace(/^\/?/, '/'));
  await refuseIfChanged(tab, step, isEarlier);
  return errand.runCapability(step.name, step.input, tab.site, ask);
}

const labelOf = (step: Step): string =>
  step.action === 'run'
    ? `${step.name} ${JSON.stringify(step.input)}`
    : step.action === 'open'
      ? `open ${step.path}`
      : 'close';

export async function run(
  file: string,
  given: string[],
  options: BrowserOptions & { json?: boolean },
): Promise<number> {
  const recording = await readStored(RECORDING, file);
  const { sites: recorded, steps } = recording;
  const targets = given.length > 0 ? given : recorded;
  const beyond = steps.findIndex(({ site }) => targets[site] === undefined);
  if (beyond >= 0)
    throw new Failure(
      `Step ${beyond + 1} needs a site that is not among the ${counted(targets.length, 'site')} given.`,
    );

  const sites = await Sites.start(targets, options);
  const [errand, terminal] = [new Errand(sites), terminalAsker()];
  const results: { step: Step; reply: Reply }[] = [];
  let hasStopped = false;
  try {
    for (const [index, step] of steps.entries()) {
      const reply = await sites
        .inTurn(() =>
          perform(
            errand,
            sites.tabs[step.site] ?? sites.tabFor(targets[step.site] as string),
            step,
            terminal.ask,
            isFromEarlierScan(recording),
          ),
        )
        .catch((error: unknown) => (error instanceof Refused ? error.reply : Promise.reject(error as Error)));
      results.push({ step, reply });
      hasStopped = reply.status !== 'succeeded' && reply.status !== 'prepared';
      const why = reply.error ? `${reply.error.code}: ${reply.error.message}` : `${reply.status}: ${reply.message}`;
      if (!options.json) print(`${index + 1}. ${labelOf(step)}: ${hasStopped ? `stopped, ${why}` : reply.status}`);
      if (hasStopped) break;
    }
  } finally {
    terminal.close();
    await sites.stop();
  }
  if (options.json) printJson({ completed: !hasStopped, steps: results });
  return Number(hasStopped);
}
