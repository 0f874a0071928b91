import type { Tab } from '../act/call.js';
import type { Page } from '../detect/page.js';
import { lazily } from '../dom/chunks.js';
import { dispatch } from '../dom/node.js';
import { afterFrame, whenParsed } from '../dom/ready.js';
import { optionsIn } from '../dom/stated-settings.js';
import { finish, finishInSlices, nextTask, type Steps } from '../dom/steps.js';
import { takeNotes, type VisitorNotes } from '../dom/visitor-notes.js';
import type { Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import { LEARNED_KEY, SCAN_EVENT } from '../model/keys.js';
import type { Learned } from '../model/learned.js';
import type { OtherTool, Report } from '../model/report.js';
import type { Run } from '../model/run.js';
import { mergeSettings, type Settings } from '../model/settings.js';
import { digest, messageOf } from '../model/text.js';
import { VERSION } from '../model/version.js';
import type { Offer } from '../offer/offer.js';
import type { Edits } from '../safety/edits.js';
import type { Withheld } from '../safety/verdict.js';
import { describeOffer, STANDING } from '../tools/built-in.js';
import { describeCustom } from '../tools/custom/describe.js';
import { isBuiltIn } from '../tools/definitions.js';
import type { Descriptor } from '../tools/descriptor.js';
import type { PageTree } from '../tree/page-tree.js';
import { addTrialTokens, advertiseManifest, askAgentsToWait } from '../webmcp/context.js';
import { untilDelivered } from '../webmcp/delivery.js';
import { serialized } from '../webmcp/registry.js';
import type { Approval } from './approval.js';
import { Deadline } from './deadline.js';
import { hadAgent } from './had-agent.js';
import { actionsFor, loadActions } from './load-actions.js';
import { Registrar } from './registrar.js';
import { reportOn } from './report.js';
import { select, withinLimits, type Findings } from './selection.js';
import { openMemory } from './session-memory.js';
import type { Basis, SharedRuntime, Source } from './shared.js';
import { survey } from './survey.js';
import { Toolset } from './toolset.js';
import type { Waiting } from './waiting.js';
import { Watcher } from './watcher.js';

const loadLearned = lazily(() => import('./load-learned.js'));
const loadApproval = lazily(() => import('./approval.js'));
/** Judging this many links at every scan would cost more than a `wcc-change` is worth. With only a tag, nobody reads the report. */
const MOST_ANNOUNCED_LINKS = 300;

const givenLearned = (): Learned | undefined => Reflect.get(document, Symbol.for(LEARNED_KEY)) as Learned | undefined;

/** The one runtime of a page. It follows the page, and keeps the registered tools in step with it. */
export class Runtime implements SharedRuntime {
  readonly version = VERSION;
  readonly #life = new AbortController();
  readonly #sources = new Set<Source>();
  readonly #customTools = new Map<string, CustomTool>();
  readonly #warnings = new Set<string>();
  readonly #tab: Tab = { isLeaving: false, kept: new Map() };
  readonly #memory = openMemory();
  readonly #notes: VisitorNotes;
  readonly #registrar: Registrar;
  readonly #toolset = new Toolset();
  // The popups that a call opens for a moment must not change the tools.
  readonly #watcher: Watcher = new Watcher(
    () => (this.#tab.isActing ? this.#watcher.hurry() : void this.rescan()),
    this.#life.signal,
  );
  /** Calls run one at a time. */
  #lastCall: Promise<unknown> = Promise.resolve();
  #edits: Edits | undefined;
  #findings: Findings | undefined;
  #scanning = whenParsed().then(afterFrame).then(nextTask);
  #nextScan: Promise<void> | undefined;
  #approval: Approval | undefined;
  /** The learnt file that was last fetched. */
  #file: { address?: string; learned?: Learned; fault?: Withheld } = {};
  #announced = '';
  #hadResults = false;
  #latestList: string | undefined;

  /** `tag` is a script tag that has waited until now. */
  constructor(tag?: Waiting) {
    this.#notes = tag?.notes ?? takeNotes();
    this.#registrar = new Registrar(
      {
        lifetime: this.#life.signal,
        execute: (...call) => this.execute(...call),
        warn: this.#warn,
        onContext: () => void this.rescan(),
        onOtherTools: () => void this.#announce(),
      },
      tag?.registry,
    );
  }

  get isStopped(): boolean {
    return this.#life.signal.aborted;
  }

  get isLeaving(): boolean {
    return this.#tab.isLeaving;
  }

  get hiddenValues(): string[] {
    return this.#memory.get().hiddenValues;
  }

  get basis(): Basis {
    const sources = [...this.#sources];
    const { lists, sideLists } = this.#memory.get();
    return {
      options: [...sources.map((source) => source.options()), ...optionsIn(document)],
      optIns: sources.flatMap((source) => source.optIns?.() ?? []),
      learned: givenLearned() ?? this.#file.learned,
      seenLists: { results: lists, beside: sideLists, latest: this.#latestList, hits: this.#tab.hits },
      hadResults: this.#hadResults,
    };
  }

  get #settings(): Settings {
    return mergeSettings(this.basis.options);
  }

  get runs(): Run[] {
    return structuredClone(this.#memory.get().runs);
  }

  get otherTools(): OtherTool[] {
    return this.#registrar.otherTools;
  }

  get toolSetChanges(): number {
    return this.#toolset.changes;
  }

  get warnings(): string[] {
    return [...this.#warnings];
  }

  nameOf(tool: string): string {
    return this.#registrar.nameOf(tool) ?? this.#settings.prefix + tool;
  }

  attach(source: Source): void {
    this.#sources.add(source);
    const scanned = this.rescan();
    if (this.#registrar.isConnected) return;
    addTrialTokens(this.#settings.originTrial);
    void askAgentsToWait(scanned);
  }

  /** The runtime ends with its last source, unless another arrives in the same tick, as when an element is moved. */
  detach(source: Source): void {
    this.#sources.delete(source);
    source.showInspector(false);
    queueMicrotask(() => (this.#sources.size === 0 ? this.stop() : void this.rescan()));
  }

  register(tool: CustomTool, signal?: AbortSignal): void {
    if (signal?.aborted || this.isStopped) return;
    if (isBuiltIn(tool.name) || this.#customTools.has(tool.name))
      throw new Error(`register: the name ${tool.name} is taken.`);
    this.#customTools.set(tool.name, tool);
    const withdraw = (): void => void (this.#customTools.delete(tool.name) && this.rescan());
    signal?.addEventListener('abort', withdraw, { once: true, signal: this.#life.signal });
    void this.rescan();
  }

  /** Requests that arrive before a scan begins share that scan. */
  rescan(): Promise<void> {
    return (this.#nextScan ??= this.#scanning =
      this.#scanning.then(() => {
        this.#nextScan = undefined;
        return this.isStopped ? undefined : this.#scan().catch(this.#warn);
      }));
  }

  findings(): Findings {
    return this.#findings ?? finish(this.#find());
  }

  report(): Report | undefined {
    return this.#findings && reportOn(this.#findings, this);
  }

  execute(tool: string, input: unknown, signal?: AbortSignal): Promise<Answer> {
    const customTool = (): CustomTool | undefined => this.#customTools.get(tool);
    const lifetime = this.#life.signal;
    const cancelled = AbortSignal.any([lifetime, signal ?? lifetime]);
    const deadline = new Deadline();
    hadAgent(true);
    const run = async (): Promise<Answer> => {
      const actions = await actionsFor(cancelled);
      if ('status' in actions) return actions;
      // The page may have changed since the tool was approved. And a tag's first call comes before any scan.
      if (this.#approval || this.#toolset.changes < 0) await this.rescan();
      const call = {
        tool,
        lifetime,
        cancelled,
        signal: AbortSignal.any([cancelled, deadline.signal]),
        restartDeadline: () => deadline.restart(),
        untilDelivered: () => answered.then(untilDelivered),
        settings: this.#settings,
        edits: (this.#edits ??= actions.trackEdits(lifetime, this.#notes)),
        memory: this.#memory,
        tab: this.#tab,
        survey: (tree?: PageTree, settings?: Settings) => this.#survey(tree, settings),
        toolsOffered: (offer: Offer) => describeOffer(offer).map(({ name }) => name),
        quietMs: () => this.#watcher.quietMs,
        selection: () => this.#findings,
        registeredName: (name: string) => this.#registrar.nameOf(name),
      };
      const { answer, run: record } = await actions.runCall(call, this.#toolset.get(tool), input, customTool);
      // The tools for the agent's next step should be there when it gets the answer.
      const isCurrent = this.#toolset.get(tool)?.category === 'read' && this.#watcher.quietMs > 0;
      if (!this.#tab.isLeaving && !deadline.signal.aborted && !isCurrent) await this.rescan();
      if (record) this.#emit('wcc-call', record);
      return answer;
    };
    // An application's own read may call our tools, and would wait for itself in the queue.
    const skipsQueue = customTool()?.sideEffect === 'none';
    const answer = skipsQueue ? run() : this.#lastCall.then(run);
    const answered: Promise<unknown> = Promise.allSettled([answer]).then(() => deadline.clear());
    if (!skipsQueue) this.#lastCall = answered;
    return answer;
  }

  stop(): void {
    this.#life.abort();
    this.#notes.ending.abort();
    this.#registrar.end();
    for (const source of this.#sources) source.showInspector(false);
    for (const held of [this.#sources, this.#customTools, this.#toolset, this.#notes.typed, this.#tab.kept])
      held.clear();
    this.#findings = this.#tab.pending = this.#tab.hits = undefined;
  }

  #survey(tree?: PageTree, settings = this.#settings): Steps<Offer> {
    const { optIns, learned, seenLists, hadResults } = this.basis;
    return survey({ settings, optIns: tree ? [] : optIns, learned, hadResults }, seenLists, tree);
  }

  *#find(): Steps<Findings> {
    const settings = this.#settings;
    const offer = yield* this.#survey(undefined, settings);
    if (this.#file.fault) offer.faults?.push(this.#file.fault);
    yield;
    const custom = offer.closed ? [] : [...this.#customTools.values()].map(describeCustom);
    const own = describeOffer(offer).filter(({ name }) => !this.#customTools.has(name));
    const selection = select([...custom, ...own], settings, this.#approval);
    for (const { path, label, code } of this.#memory.get().stopped ?? [])
      if (path === digest(location.pathname)) selection.dropped.push({ label, code, sideEffect: 'persistent' });
    return { offer, ...selection };
  }

  async #scan(): Promise<void> {
    const settings = this.#settings;
    [...this.#sources][0]?.showInspector(settings.inspect);
    await this.#registrar.connect(settings);
    if (!this.#registrar.isConnected && !settings.inspect) return;
    if (settings.approvedOnly) this.#approval ??= await (await loadApproval()).loadApproval(settings);
    await this.#fetchLearned();
    if (this.isStopped) return;
    advertiseManifest(settings.manifest);
    this.#watcher.listen();
    await nextTask();
    const [findings, costMs] = await finishInSlices(() => this.#find());
    if (this.isStopped) return;
    const { page, closed, withheld, faults = [] } = findings.offer;
    this.#findings = findings;
    this.#hadResults ||= Boolean(page.list?.isClear);
    this.#latestList = page.list?.signature ?? this.#latestList;
    if (closed?.message) this.#warn(closed.message);
    for (const { label, message } of [...withheld, ...faults, ...findings.dropped])
      if (message) this.#warn(`${label}: ${message}`);
    await nextTask();
    await this.#register();
    this.#settleSubmission(page);
    const wasFruitful = this.#announce();
    dispatch(document, new Event(SCAN_EVENT));
    this.#watcher.scanned({
      roots: page.inventory.roots,
      elements: page.inventory.containers.at(-1)?.descendants ?? 0,
      costMs,
      wasFruitful,
    });
  }

  async #fetchLearned(): Promise<void> {
    const address = givenLearned() ? undefined : this.basis.options.findLast(({ learned }) => learned)?.learned;
    if (address === this.#file.address) return;
    const loaded = address ? await loadLearned().then((module) => module.loadLearned(address), this.#warn) : undefined;
    this.#file = { address, ...loaded };
  }

  /** A write that has loaded this page gets its outcome in the record, whether or not an agent asks for it. */
  #settleSubmission(page: Page): void {
    const { submitted, from } = this.#memory.get().departure ?? {};
    if (!submitted || submitted.outcome || from === performance.timeOrigin) return;
    loadActions().then(({ settleSubmission }) => settleSubmission(this.#memory, page), this.#warn);
  }

  async #register(): Promise<void> {
    if (!this.#findings) return;
    const { candidates, kept, offer } = this.#findings;
    const settings = this.#settings;
    const isKept = ({ name }: Descriptor): boolean => kept.some((tool) => tool.name === name);
    for (const tool of candidates) if (!isKept(tool)) this.#toolset.withdraw(tool.name);
    const hasStanding = !offer.closed && !settings.approvedOnly && [...this.#sources].some(({ isTag }) => isTag);
    const offered = [...kept, ...STANDING.filter((tool) => hasStanding && !isKept(tool))];
    const wanted = this.#toolset.update(offered, location.pathname + location.hash, offer.closed !== undefined);
    // Where there are too many, those that this page has something for stay.
    const ranked = wanted.toSorted((a, b) => Number(isKept(b)) - Number(isKept(a)));
    await this.#registrar.sync(withinLimits(ranked, settings).kept, settings.prefix);
  }

  /** Dispatches `wcc-change` if the report has changed, and says whether it has. */
  #announce(): boolean {
    if (!this.#findings) return false;
    const { offer, kept } = this.#findings;
    const summary = JSON.stringify(
      (offer.page.inventory.links.length <= MOST_ANNOUNCED_LINKS &&
        [...this.#sources].some(({ isTag }) => !isTag) &&
        this.report()) || [
        location.href,
        kept.map(serialized),
        offer.withheld.map(({ code }) => code),
        offer.closed,
        this.otherTools,
      ],
    );
    if (summary === this.#announced) return false;
    this.#announced = summary;
    this.#emit('wcc-change');
    return true;
  }

  #emit(type: string, detail?: Run): void {
    const target = [...this.#sources].find((source) => source.element)?.element ?? document;
    dispatch(target, new CustomEvent(type, { bubbles: true, composed: true, detail }));
  }

  readonly #warn = (problem: unknown): undefined => {
    const message = messageOf(problem);
    if (!this.#warnings.has(message)) console.warn(`wcc-capabilities: ${message}`);
    return void this.#warnings.add(message);
  };
}
