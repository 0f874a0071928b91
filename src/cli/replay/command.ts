import { RECORDING, type Step } from '../../model/recording.js';
import { shorten } from '../../model/text.js';
import type { BrowserOptions } from '../browser.js';
import { Failure } from '../failure.js';
import { readStored } from '../files.js';
import { Sites } from '../mcp/sites.js';
import { printable } from '../rerun.js';
import { commandLine, counted, print, printJson } from '../terminal.js';
import { Person } from './person.js';
import { Player, type Outcome } from './player.js';

function labelOf(step: Step): string {
  switch (step.action) {
    case 'run':
      return `${step.name} ${JSON.stringify(step.input)}`;
    case 'open':
      return `open ${step.path}`;
    case 'expect':
      return `expect ${shorten(JSON.stringify(step.answer), 100)}`;
    case 'ask':
      return `ask ${JSON.stringify(step.question)}`;
    default:
      return step.action;
  }
}

/** Finds what is wrong with a run before any of it is done. */
function check(steps: Step[], targets: string[]): void {
  const beyond = steps.findIndex((step) => 'site' in step && targets[step.site] === undefined);
  if (beyond >= 0)
    throw new Failure(
      `Step ${beyond + 1} needs a site that is not among the ${counted(targets.length, 'site')} given.`,
    );
  const first = steps.findIndex(({ action }) => action !== 'ask');
  if (steps[first]?.action === 'expect')
    throw new Failure(`Step ${first + 1} expects an answer, but no step before it gives one.`);
}

/** A step that does not succeed ends the run, unless the next one expects a status of it. */
function stops(step: Step, { status }: Outcome, next: Step | undefined): boolean {
  const isForeseen = 'site' in step && next?.action === 'expect' && 'status' in next.answer;
  return status !== 'succeeded' && status !== 'prepared' && !isForeseen;
}

function linesFor(step: Step, reply: Outcome, hasStopped: boolean): string[] {
  const { status, error, message, differences = [] } = reply;
  const why = error ? `${error.code}: ${error.message}` : message ? `${status}: ${message}` : status;
  const outcome = hasStopped ? `stopped, ${why}` : status === 'succeeded' || status === 'prepared' ? status : why;
  return [`${labelOf(step)}: ${outcome}`, ...differences.map((line) => `   ${line}`)];
}

export async function run(
  file: string,
  given: string[],
  options: BrowserOptions & { json?: boolean },
): Promise<number> {
  const recording = await readStored(RECORDING, file);
  const { steps } = recording;
  const targets = given.length > 0 ? given : recording.sites;
  check(steps, targets);

  const sites = await Sites.start(targets, options);
  const person = new Person();
  const player = new Player(sites, targets, person);
  const results: { step: Step; reply: Outcome }[] = [];
  let hasStopped = false;
  try {
    for (const [index, step] of steps.entries()) {
      const reply = await player.play(step);
      results.push({ step, reply });
      hasStopped = stops(step, reply, steps[index + 1]);
      const [line, ...more] = linesFor(step, reply, hasStopped);
      if (!options.json) print(`${index + 1}. ${line}`, ...more);
      if (hasStopped) break;
    }
  } finally {
    person.close();
    await sites.stop();
  }
  if (options.json) printJson({ completed: !hasStopped, steps: results });
  else if (hasStopped && /^tool_(changed|missing)$/.test(results.at(-1)?.reply.error?.code ?? '')) {
    const renewal = commandLine('mcp', ...targets.map(printable), '--record', file);
    print(`If the change is intended, record the run again, in the inspector or with: ${renewal}`);
  }
  return Number(hasStopped);
}
