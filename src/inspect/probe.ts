import { asksToSignIn } from '../act/witness/sign-in.js';
import type { Answer } from '../model/answer.js';
import type { Capability, Refusal } from '../model/report.js';
import type { Run } from '../model/run.js';
import type { InputSchema, Values } from '../model/schema.js';
import { valuesOf } from '../offer/target.js';
import { withSortValues } from '../read/order.js';
import { placeOf } from '../read/place.js';
import { findingsOf } from '../runtime/own-scan.js';
import { reportOn } from '../runtime/report.js';
import type { Findings } from '../runtime/selection.js';
import { runningRuntime, type SharedRuntime } from '../runtime/shared.js';
import type { Descriptor } from '../tools/descriptor.js';
import { sampleInput } from '../tools/run-tool.js';
import { findContext } from '../webmcp/context.js';
import { attach } from './attach.js';
import { coverSecrets } from './cover.js';
import { exposureOf } from './exposure.js';
import { callForeign, foreignTools, type ForeignTool } from './foreign.js';
import { createLearner, type Learner } from './learning/learner.js';
import { Viewfinder, type Mark, type Subject } from './marks.js';
import { tryMends, type Mend } from './mendable.js';
import { observe, type Observation } from './observe.js';
import { findingsByTool } from './tool-findings.js';

export interface LiveTool extends Capability, Pick<Descriptor, 'annotations'> {
  /** False where `approved-only` holds it back. */
  isApproved: boolean;
  /** With the properties that `approved-only` leaves out. */
  wholeSchema: InputSchema;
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
export interface Probe extends Learner {
  state(): Promise<PageState>;
  /** The state, and what an audit needs besides, from one scan. */
  observe(): Promise<PageState & Observation>;
  tryMends(mends: Mend[]): Promise<boolean[]>;
  call(name: string, input: unknown): Promise<Answer>;
  callOther(name: string, input: unknown): Promise<unknown>;
  /** Aborts the call that is under way. */
  abort(): void;
  /** These three take a report's pictures, in this order. */
  subjects(): Promise<Subject[]>;
  showNextScreen(): boolean;
  marks(): Mark[];
}

function liveTools(runtime: SharedRuntime, { offer, kept, candidates }: Findings): LiveTool[] {
  const found = findingsByTool(offer);
  const describe = (whole: Descriptor): LiveTool => {
    const approved = kept.find(({ name }) => name === whole.name);
    const tool = approved ?? whole;
    const { name, category, description, inputSchema, annotations, risk, confidence, evidence } = tool;
    const target = category === 'write' ? undefined : found.get(name)?.target;
    const values = target && valuesOf(withSortValues(offer.page, target.properties));
    const capability = { name: runtime.nameOf(name), category, description, inputSchema, risk, confidence, evidence };
    return {
      ...capability,
      source: tool.source,
      annotations,
      isApproved: approved !== undefined,
      wholeSchema: whole.inputSchema,
      values,
      sample: sampleInput(offer, tool),
    };
  };
  return candidates.map(describe);
}

async function isUnregistered(runtime: SharedRuntime): Promise<boolean> {
  const registered = await Promise.resolve()
    .then(() => findContext()?.getTools?.())
    .catch(() => []);
  return runtime.findings().kept.length > 0 && registered?.length === 0;
}

export function createProbe(defineElements: () => Promise<unknown>): Probe {
  const attached = attach(defineElements);
  let calling: AbortController | undefined;
  let viewfinder: Viewfinder | undefined;

  async function running(): Promise<SharedRuntime> {
    await attached;
    const runtime = runningRuntime();
    if (!runtime) throw new Error('The page has stopped its runtime.');
    return runtime;
  }

  async function rescanned(): Promise<SharedRuntime> {
    const runtime = await running();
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
    ...createLearner(running),
    state: () => rescanned().then(stateOf),
    async observe() {
      const runtime = await rescanned();
      const findings = findingsOf(runtime);
      return { ...(await stateOf(runtime, findings)), ...observe(runtime, findings, await isUnregistered(runtime)) };
    },
    tryMends: async (mends) => tryMends((await rescanned()).basis, mends),
    async call(name, input) {
      const runtime = await rescanned();
      return runtime.execute(
        runtime.findings().kept.find((tool) => runtime.nameOf(tool.name) === name)?.name ?? '',
        input,
        (calling = new AbortController()).signal,
      );
    },
    callOther: (name, input) => callForeign(name, input, (calling = new AbortController()).signal),
    abort: () => calling?.abort(),
    async subjects() {
      const runtime = await rescanned();
      const findings = findingsOf(runtime);
      coverSecrets(findings.offer.page.tree);
      viewfinder = new Viewfinder(exposureOf(findings, runtime.basis), findings.offer.page.tree, (tool) =>
        runtime.nameOf(tool),
      );
      return viewfinder.subjects;
    },
    showNextScreen: () => viewfinder?.showNextScreen() ?? false,
    marks: () => viewfinder?.marks() ?? [],
  };
}
