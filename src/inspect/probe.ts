import { valuesOf } from '../act/fill/fill.js';
import { asksToSignIn } from '../act/witness/sign-in.js';
import { fromDocument, rawText } from '../dom/node.js';
import { pause } from '../dom/pause.js';
import { hasOwnScript, runsScripts } from '../dom/scripts.js';
import { learn } from '../lexicon/match.js';
import { NON_LATIN } from '../lexicon/words/non-latin.js';
import type { Answer } from '../model/answer.js';
import type { Capability, Refusal } from '../model/report.js';
import type { Run } from '../model/run.js';
import type { Values } from '../model/schema.js';
import { withSortValues } from '../read/order.js';
import { placeOf } from '../read/place.js';
import { findingsOf } from '../runtime/own-scan.js';
import { reportOn } from '../runtime/report.js';
import type { Findings } from '../runtime/runtime.js';
import { runningRuntime, type SharedRuntime } from '../runtime/shared.js';
import type { Descriptor } from '../tools/descriptors.js';
import { callForeign, foreignTools, type ForeignTool } from './foreign.js';
import { observe, type Observation } from './observe.js';
import { sampleInput } from './samples.js';

export interface LiveTool extends Capability, Pick<Descriptor, 'annotations'> {
  /** False where `approved-only` holds it back. */
  isApproved: boolean;
  sample: Record<string, unknown> | undefined;
  /** The current values of a search or filter. */
  values: Values | undefined;
}

export interface PageState {
  url: string;
  title: string;
  hasScript: boolean;
  asksToSignIn: boolean;
  tools: LiveTool[];
  otherTools: ForeignTool[];
  refused: Refusal[];
  runs: Run[];
}

/** The command line's hands and eyes in a page. The page's runtime does all scanning, guarding and verifying. */
export interface Probe {
  state(): Promise<PageState>;
  /** The state, and what an audit needs besides, from one scan. */
  observe(): Promise<PageState & Observation>;
  call(name: string, input: unknown): Promise<Answer>;
  callOther(name: string, input: unknown): Promise<unknown>;
}

const CALM_MS = 300;
const SHELL_MS = 3000;
const OWN_SCRIPT_MS = 3000;

/** Waits until the page's scripts have drawn something and stopped. */
async function untilCalm(): Promise<void> {
  if (!runsScripts(document)) return;
  const began = performance.now();
  let changedAt = began;
  const observer = new MutationObserver(() => (changedAt = performance.now()));
  observer.observe(document, { childList: true, subtree: true });
  const isShell = (): boolean => (fromDocument(document, 'body')?.innerText ?? rawText(document)).trim().length < 40;
  while (performance.now() - began < SHELL_MS && (performance.now() - changedAt < CALM_MS || isShell()))
    await pause(50);
  observer.disconnect();
}

function liveTools(runtime: SharedRuntime, { offer, kept, candidates }: Findings): LiveTool[] {
  return candidates.map((tool) => {
    const { name, category, description, inputSchema, annotations, risk, confidence, evidence } = tool;
    const target = [...offer.searches, ...offer.filters].find((each) => each.name === name);
    const values = target && valuesOf(withSortValues(offer.page, target.properties));
    const capability = { name: runtime.nameOf(name), category, description, inputSchema, risk, confidence, evidence };
    return { ...capability, annotations, isApproved: kept.includes(tool), sample: sampleInput(offer, tool), values };
  });
}

/** `startOwn` starts a runtime, for a site that has none. */
export function createProbe(startOwn: () => Promise<void>): Probe {
  learn(NON_LATIN);
  const attached = (async (): Promise<boolean> => {
    await untilCalm();
    for (let waited = 0; hasOwnScript(document) && !runningRuntime() && waited < OWN_SCRIPT_MS; waited += 50)
      await pause(50);
    const hasScript = runningRuntime() !== undefined;
    if (!hasScript) await startOwn();
    return hasScript;
  })();

  async function rescanned(): Promise<SharedRuntime> {
    await attached;
    const runtime = runningRuntime();
    if (!runtime) throw new Error('The page has stopped its runtime.');
    await runtime.rescan();
    return runtime;
  }

  async function stateOf(runtime: SharedRuntime, findings = findingsOf(runtime)): Promise<PageState> {
    const { page } = findings.offer;
    return {
      ...placeOf(page, runtime.hiddenValues).head,
      asksToSignIn: asksToSignIn(page, false),
      tools: liveTools(runtime, findings),
      refused: reportOn(findings, runtime).refused,
      runs: runtime.runs,
      hasScript: await attached,
      otherTools: await foreignTools(runtime.otherTools),
    };
  }

  return {
    state: () => rescanned().then(stateOf),
    async observe() {
      const runtime = await rescanned();
      const findings = findingsOf(runtime);
      return { ...(await stateOf(runtime, findings)), ...observe(runtime, findings) };
    },
    async call(name, input) {
      const runtime = await rescanned();
      return runtime.execute(
        runtime.findings().kept.find((tool) => runtime.nameOf(tool.name) === name)?.name ?? '',
        input,
      );
    },
    callOther: callForeign,
  };
}
