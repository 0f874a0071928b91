import type { Tab } from '../act/call.js';
import type { Draft, Offer } from '../classify/offer.js';
import { lazily } from '../dom/chunks.js';
import type { Edits } from '../dom/edits.js';
import { dispatch, listen } from '../dom/node.js';
import { afterFrame, whenParsed } from '../dom/ready.js';
import { optionsIn } from '../dom/stated-settings.js';
import { finish, finishInSlices, nextTask, type Steps } from '../dom/steps.js';
import type { View } from '../dom/view.js';
import { takeNotes } from '../dom/visitor-notes.js';
import type { Answer } from '../model/answer.js';
import type { CustomTool } from '../model/custom-tool.js';
import type { OtherTool, Report } from '../model/report.js';
import type { Run } from '../model/run.js';
import { mergeSettings, type Settings } from '../model/settings.js';
import { digest, messageOf } from '../model/text.js';
import type { Page } from '../scan/page.js';
import { describeOffer, isBuiltIn } from '../tools/built-in.js';
import { describeCustom } from '../tools/custom/describe.js';
import type { Descriptor } from '../tools/descriptor.js';
import { advertiseManifest } from '../webmcp/context.js';
import { obtainContext } from '../webmcp/obtain.js';
import { declaredTools, Registry, serialized } from '../webmcp/registry.js';
import type { Approval } from './approval.js';
import { lacksWidgets, learnHints, learnWidgets } from './kit.js';
import { actionsFor, loadActions } from './load-actions.js';
import { CallQueue } from './queue.js';
import { select, withinLimits, type Findings } from './selection.js';
import { openMemory } from './session-memory.js';
import type { Basis, SharedRuntime, Source } from './shared.js';
import { survey } from './survey.js';
import { Toolset } from './toolset.js';
import { waitingTag } from './waiting.js';
import { Watcher } from './watcher.js';
import { lacksWords, learnMetScripts } from './words.js';

const loadApproval = lazily(() => import('./approval.js'));
const loadOptIns = lazily(() => import('./opt-ins.js'));
const loadReport = lazily(() => import('./report.js'));
/** Judging this many links at every scan would cost more than a `wcc-change` is worth. */
const MOST_ANNOUNCED_LINKS = 300;

/** The one runtime of a page. It follows the page, and keeps the registered tools in step with it. */
export class Runtime implements SharedRuntime {
  readonly #life = new AbortController();
  readonly #sources = new Set<Source>();
  readonly #customTools = new Map<string, CustomTool>();
  readonly #warnings = new Set<string>();
  readonly #tab: Tab = { isLeaving: false };
  readonly #memory = openMemory();
  readonly #handover = waitingTag()?.handOver();
  readonly #notes = this.#handover?.notes ?? takeNotes();
  readonly #toolset = new Toolset();
  // The popups that a call opens for a moment must not change the tools.
  readonly #watcher: Watcher = new Watcher(
    () => (this.#tab.isActing ? this.#watcher.hurry() : void this.rescan()),
    this.#life.signal,
  );
  readonly #calls = new CallQueue(() => (this.isStopped ? this.#unregister() : void this.#register()));
  #edits: Edits | undefined;
  #registry: Registry | undefined;
  #findings: Findings | undefined;
  #scanning = whenParsed().then(afterFrame).then(nextTask);
  #nextScan: Promise<void> | undefined;
  #approval: Approval | undefined;
  #optInCode: typeof import('./opt-ins.js') | undefined;
  #reportCode: typeof import('./report.js') | undefined;
  #announced = '';
  #hadResults = false;
  #latestList: string | undefined;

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
    return {
      options: [...sources.map((source) => source.options()), ...optionsIn(document)],
      optIns: sources.flatMap((source) => source.optIns?.() ?? []),
      seenLists: { results: this.#memory.get().lists, latest: this.#latestList, hits: this.#tab.hits },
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
    return this.#registry?.otherTools ?? declaredTools();
  }

  get toolSetChanges(): number {
    return this.#toolset.changes;
  }

  get warnings(): string[] {
    return [...this.#warnings];
  }

  nameOf(tool: string): string {
    return this.#registry?.nameOf(tool) ?? this.#settings.prefix + tool;
  }

  attach(source: Source): void {
    this.#sources.add(source);
    void this.rescan();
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
    const report = this.#reportCode?.reportOn(this.findings(), this);
    // A report reads every link, so it may be the first to meet another script.
    if (lacksWords()) void this.rescan();
    return report;
  }

  execute(tool: string, input: unknown, signal?: AbortSignal): Promise<Answer> {
    const customTool = (): CustomTool | undefined => this.#customTools.get(tool);
    const run = async (): Promise<Answer> => {
      const lifetime = this.#life.signal;
      const ending = AbortSignal.any([lifetime, signal ?? lifetime]);
      const actions = await actionsFor(ending);
      if ('status' in actions) return actions;
      // The page may have changed since the tool was approved. And a call of an open tool comes before any scan.
      if (this.#approval || this.#toolset.changes < 0) await this.rescan();
      const lent = {
        tool,
        lifetime,
        signal: ending,
        settings: this.#settings,
        edits: (this.#edits ??= actions.trackEdits(lifetime, this.#notes)),
        memory: this.#memory,
        tab: this.#tab,
        survey: (view?: View, settings?: Settings) => this.#survey(view, settings),
        toolsOffered: (offer: Offer) => this.#describe(offer).map(({ name }) => name),
        selection: () => this.#findings,
        registeredName: (name: string) => this.#registry?.nameOf(name),
      };
      const { answer, run: record } = await actions.runCall(lent, this.#toolset.get(tool), input, customTool);
      // The tools for the agent's next step should be there when it gets the answer.
      if (!this.#tab.isLeaving) await this.rescan();
      if (record) this.#emit('wcc-call', record);
      return answer;
    };
    // An application's own read may call our tools, and would wait for itself in the queue.
    return this.#calls.add(run, customTool()?.sideEffect === 'none');
  }

  stop(): void {
    this.#life.abort();
    this.#notes.ending.abort();
    if (!this.#calls.isBusy) this.#unregister();
    for (const source of this.#sources) source.showInspector(false);
    for (const held of [this.#sources, this.#customTools, this.#toolset, this.#notes.typed]) held.clear();
    this.#findings =
      this.#tab.gate =
      this.#tab.owed =
      this.#tab.hits =
      this.#tab.hitsBox =
      this.#tab.openedDialog =
      this.#tab.readBacks =
        undefined;
  }

  #survey(view?: View, settings = this.#settings): Steps<Offer> {
    const { optIns, seenLists, hadResults } = this.basis;
    const addOptIns = (draft: Draft): void => this.#optInCode?.addOptIns(draft, view ? [] : optIns, isBuiltIn);
    return survey({ settings, addOptIns, hadResults }, seenLists, view);
  }

  #describe(offer: Offer): Descriptor[] {
    return describeOffer(offer, this.#optInCode ? offer.writes.map(this.#optInCode.describeWrite) : []);
  }

  *#find(): Steps<Findings> {
    const settings = this.#settings;
    const offer = yield* this.#survey(undefined, settings);
    yield;
    const custom = offer.closed ? [] : [...this.#customTools.values()].map(describeCustom);
    const own = this.#describe(offer).filter(({ name }) => !this.#customTools.has(name));
    const selection = select([...custom, ...own], settings, this.#approval);
    for (const { path, label, code } of this.#memory.get().stopped ?? [])
      if (path === digest(location.pathname)) selection.dropped.push({ label, code, sideEffect: 'persistent' });
    return { offer, ...selection };
  }

  async #scan(): Promise<void> {
    const settings = this.#settings;
    [...this.#sources][0]?.showInspector(settings.inspect);
    if (!this.#registry) await this.#connect(settings);
    if (!this.#registry && !settings.inspect) return;
    await this.#loadOwnersCode();
    if (settings.approvedOnly) this.#approval ??= await (await loadApproval()).loadApproval(settings);
    if (this.isStopped) return;
    advertiseManifest(settings.manifest);
    if (settings.hints.length > 0) await learnHints().catch(this.#warn);
    if (lacksWidgets([document])) await learnWidgets().catch(this.#warn);
    this.#watcher.listen();
    await nextTask();
    let [findings, costMs] = await finishInSlices(() => this.#find());
    const hasShadowedWidgets = lacksWidgets(findings.offer.page.inventory.roots.slice(1));
    if (lacksWords() || hasShadowedWidgets) {
      // Without these words more may be offered, but a call loads them and judges again.
      await Promise.all([learnMetScripts(), hasShadowedWidgets && learnWidgets()]).catch(this.#warn);
      [findings, costMs] = await finishInSlices(() => this.#find());
    }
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
    this.#watcher.scanned({
      roots: page.inventory.roots,
      elements: page.inventory.containers.at(-1)?.descendants ?? 0,
      costMs,
      wasFruitful,
    });
  }

  /** A write that has loaded this page gets its outcome in the record, whether or not an agent asks for it. */
  #settleSubmission(page: Page): void {
    const { submitted, from } = this.#memory.get().departure ?? {};
    if (!submitted || submitted.outcome || from === performance.timeOrigin) return;
    loadActions().then(({ settleSubmission }) => settleSubmission(this.#memory, page), this.#warn);
  }

  /** A page with just the script tag needs neither chunk. */
  async #loadOwnersCode(): Promise<void> {
    const sources = [...this.#sources];
    const loadOwnOptIns = async (): Promise<typeof import('./opt-ins.js') | undefined> => {
      for (const source of sources) await source.prepare?.();
      return this.basis.optIns.length > 0 ? loadOptIns() : undefined;
    };
    [this.#optInCode, this.#reportCode] = await Promise.all([
      loadOwnOptIns().catch(this.#warn),
      sources.some((source) => source.readsReport) ? loadReport().catch(this.#warn) : undefined,
    ]);
  }

  async #connect(settings: Settings): Promise<void> {
    const context = await obtainContext(settings).catch(this.#warn);
    if (!context || this.isStopped) return;
    const registry = new Registry(context, (...call) => this.execute(...call), this.#warn, this.#handover?.openTools);
    this.#registry = registry;
    const refresh = (): void => void registry.refreshOthers().then((hasChanged) => hasChanged && this.#announce());
    if (context instanceof EventTarget) listen(context, 'toolchange', refresh, { signal: this.#life.signal });
    refresh();
  }

  async #register(): Promise<void> {
    if (!this.#findings) return;
    const { candidates, kept, offer } = this.#findings;
    const settings = this.#settings;
    for (const { name } of candidates) if (!kept.some((tool) => tool.name === name)) this.#toolset.withdraw(name);
    const wanted = this.#toolset.update(kept, location.pathname + location.hash, offer.closed !== undefined);
    await this.#registry?.sync(withinLimits(wanted, settings).kept, settings.prefix, this.#calls.isBusy);
  }

  #unregister(): void {
    this.#registry?.close();
    this.#handover?.openTools?.ending.abort();
  }

  /** Dispatches `wcc-change` if the report has changed, and says whether it has. */
  #announce(): boolean {
    if (!this.#findings) return false;
    const { offer, kept } = this.#findings;
    const summary = JSON.stringify(
      (offer.page.inventory.links.length <= MOST_ANNOUNCED_LINKS && this.report()) || [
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
