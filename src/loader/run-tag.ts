// What the script tag does until the engine takes over: it registers the tools, and starts the engine when one is called.
import { defineElements } from '../../components/elements.js';
import { deputise, waitingHosts } from '../../components/host.js';
import { inDocument } from '../dom/node.js';
import { whenParsed } from '../dom/ready.js';
import { takeNotes } from '../dom/visitor-notes.js';
import { RUNTIME_KEY } from '../model/keys.js';
import { isExcludedPath } from '../model/paths.js';
import type { Settings } from '../model/settings.js';
import { VERSION } from '../model/version.js';
import { hadAgent } from '../runtime/had-agent.js';
import { faultIn } from '../runtime/settings-fault.js';
import { WAITING, type Waiting } from '../runtime/waiting.js';
import { FIRST_LISTINGS } from '../tools/definitions.js';
import {
  addTrialTokens,
  advertiseManifest,
  askAgentsToWait,
  delayListing,
  findContext,
  INSECURE,
  STAND_IN,
  whenContextAppears,
} from '../webmcp/context.js';
import { Registry, type Execute } from '../webmcp/registry.js';
import { findStandIn, installStandIn, removeStandIn } from '../webmcp/stand-in.js';
import { engineFrom, UNLOADED, type EngineModule } from './engine.js';
import { statedSettings } from './tag.js';

/** Only a scan or the manifest can tell which tools these settings leave. */
const isNarrowed = ({ signedIn, approvedOnly }: Settings): boolean => !signedIn || approvedOnly;

export function runTag(load: () => Promise<EngineModule>, isStandalone = false): void {
  const engine = engineFrom(load);
  const scanned = (): Promise<void> => engine.wake().then((runtime) => runtime?.rescan());
  // Another copy is here already, and only the engine can join it.
  if (Symbol.for(RUNTIME_KEY) in document || WAITING in document) return void engine.wake().then(defineElements);

  const execute: Execute = (...call) =>
    engine.inTime().then(
      (runtime) => runtime.execute(...call),
      () => ({ status: 'failed', isError: true, error: { code: 'http_error', message: UNLOADED } }),
    );
  const welcome = (): Promise<void> => (hadAgent(true), engine.inTime().then((runtime) => runtime.rescan()));
  const waiting: Waiting = { version: VERSION, notes: takeNotes(), wake: engine.wake };
  let isParsed = false;

  /** Brings everything in step with the settings. Resolves when the tools that an agent should first see are there. */
  async function review(): Promise<unknown> {
    if (!(WAITING in document)) return scanned();
    const settings = statedSettings();
    addTrialTokens(settings.originTrial);
    const context = findContext();
    if (context) findStandIn()?.[STAND_IN](context);
    if (context || !settings.polyfill) removeStandIn();
    else if (isSecureContext && !findStandIn()) installStandIn(welcome);

    const isFaulty = faultIn(settings);
    const isEager = isStandalone || settings.load.some((mode) => /eager/i.test(mode)) || hadAgent();
    const hasInspector = settings.inspect || inDocument('wcc-inspector').length > 0;
    if (isFaulty || hasInspector || (isEager && (context || findStandIn()))) void engine.wake();
    if (!isParsed) return;
    advertiseManifest(settings.manifest);
    if (!context) return;

    const isClosed = isFaulty || isNarrowed(settings) || isExcludedPath(settings.excludePaths, location);
    const tools = FIRST_LISTINGS.filter(({ name }) => !isClosed && (settings.tools?.includes(name) ?? true));
    const hasOptIns = [...waitingHosts].some(({ localName }) => localName === 'wcc-tool');
    if (isEager && !waiting.registry) delayListing(context, scanned());
    const registered = (waiting.registry ??= new Registry(context, execute)).sync(tools, settings.prefix);
    return isNarrowed(settings) || hasOptIns ? scanned() : registered;
  }

  const notice = (): void => void (WAITING in document && review());
  Object.defineProperty(document, WAITING, { value: waiting, configurable: true });
  notice();
  // The page's own deferred scripts run before this, so their tools keep their names.
  void askAgentsToWait(
    whenParsed().then(() => {
      isParsed = true;
      const { signal } = waiting.notes.ending;
      if (!findContext()) whenContextAppears(notice, signal);
      if (!isSecureContext) console.warn(`wcc-capabilities: ${INSECURE}`);
      globalThis.navigation?.addEventListener?.('currententrychange', notice, { signal });
      return review();
    }),
  );
  deputise({ wake: engine.wake, notice });
  defineElements();
}
