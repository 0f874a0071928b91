import type { PageState } from '../../inspect/probe.js';
import { contractOf, isRiskier, type Contract } from '../../model/contract.js';
import { closestFirst } from '../../model/similar.js';
import { within } from '../probe.js';
import type { Caller } from './caller.js';
import { capabilitiesOf, type Capability } from './catalogue.js';
import { Refused, type Availability, type Reply } from './errors.js';
import type { Recorder } from './recording.js';
import type { Sites } from './sites.js';
import type { Tab } from './tab.js';

type Result = Reply & Record<string, unknown>;

interface ListRequest {
  site?: string;
  category?: string;
  maxRisk?: Contract['risk'];
}

const MOST_REFUSALS = 30;

const shown = <Entry extends Capability>({ asks, ...capability }: Entry): object => ({
  ...capability,
  ...(asks !== 'nobody' && { needsConsent: true }),
});

const LIST_MS = 15_000;
const BUSY = 'The page is busy, so these are the capabilities that it last had. close_page frees a page that is stuck.';

/** A tab that is at work, or stuck, does not hold up the list of the others. */
async function stateUnlessBusy(tab: Tab): Promise<PageState | Refused | undefined> {
  if (tab.isBusy) return undefined;
  return within(
    LIST_MS,
    tab.inTurn(() => tab.state()),
  ).catch((error: unknown) => (error instanceof Refused ? error : undefined));
}

/** What the five MCP tools do. */
export class Errand {
  #current: Tab | undefined;

  constructor(
    private readonly sites: Sites,
    private readonly record?: Recorder,
  ) {}

  async openPage(address: string, { signal }: Caller = {}): Promise<Result> {
    const base = (this.#current ?? this.sites.tabs[0])?.site;
    const url = URL.canParse(address, base) && /^(https?:|\/)/i.test(address) ? new URL(address, base) : undefined;
    const tab = this.sites.tabFor(url?.origin ?? address);
    const { href, pathname, search, hash } = url ?? tab.target.url;
    const state = await tab.inTurn(() => tab.fenced(tab.open(href)), signal);
    const capabilities = capabilitiesOf(state);
    tab.catalogue.update(capabilities);
    this.#current = tab;
    await this.record?.({ action: 'open', site: this.sites.tabs.indexOf(tab), path: pathname + search + hash });
    // A faulty hint is the owner's business, and names a selector.
    const withheld = state.refused.filter(({ code }) => code !== 'invalid_hint');
    const refused = withheld
      .slice(0, MOST_REFUSALS)
      .map(({ label, code, message, count }) => ({ label, code, message, count }));
    return {
      status: 'succeeded',
      site: tab.site,
      url: state.url,
      title: state.title,
      ...(tab.needsSignIn && { message: 'The page asks the person to sign in.' }),
      capabilities: capabilities.map(shown),
      refused,
      ...(withheld.length > refused.length && { moreRefused: withheld.length - refused.length }),
    };
  }

  async listCapabilities({ site, category, maxRisk = 'critical' }: ListRequest): Promise<Result> {
    const [sites, capabilities]: [object[], object[]] = [[], []];
    const tabs = site === undefined ? this.sites.tabs : [this.sites.tabFor(site)];
    const states = await Promise.all(tabs.map(stateUnlessBusy));
    for (const [index, tab] of tabs.entries()) {
      const state = states[index];
      const isOpen = !(state instanceof Refused);
      const status: Availability =
        tab.needsSignIn && !tab.isClosed ? 'auth_required' : isOpen ? 'available' : 'site_closed';
      sites.push({
        site: tab.site,
        status,
        ...(isOpen && state ? { url: state.url } : { message: isOpen ? BUSY : state.message }),
      });
      const listed = tab.catalogue.list(
        isOpen ? (state ? capabilitiesOf(state) : tab.catalogue.present) : [],
        status === 'available' ? 'tool_missing' : status,
      );
      const wanted = listed.filter(
        (each) => (category ?? each.category) === each.category && !isRiskier(each.risk, maxRisk),
      );
      capabilities.push(...wanted.map((each) => ({ site: tab.site, ...shown(each) })));
    }
    return { status: 'succeeded', sites, capabilities };
  }

  async runCapability(
    name: string,
    input: Record<string, unknown>,
    site: string | undefined,
    caller: Caller,
  ): Promise<Result> {
    const tab = this.#tabWith(name, site);
    return tab.inTurn(() => this.#run(tab, name, input, caller), caller.signal);
  }

  async #run(tab: Tab, name: string, input: Record<string, unknown>, caller: Caller): Promise<Result> {
    const live = capabilitiesOf(await tab.fenced(tab.state()));
    const capability = live.find((each) => each.name === name);
    if (!capability) {
      const code = !tab.catalogue.has(name) ? 'not_found' : tab.needsSignIn ? 'auth_required' : 'tool_missing';
      throw new Refused(
        code,
        `The page on ${tab.site} has no such capability now.`,
        closestFirst(
          name,
          live.map((each) => each.name),
        ),
      );
    }
    this.#current = tab;
    const reply = await tab.fenced(tab.run(capability, input, caller), capability.asks !== 'nobody');
    // A write that went through a page load has its outcome in the read that followed.
    const outcome: Reply = { ...reply, ...(reply as { submission?: Reply }).submission };
    if (outcome.status === 'succeeded' || outcome.status === 'prepared') {
      await this.record?.({
        action: 'run',
        site: this.sites.tabs.indexOf(tab),
        name,
        input,
        contract: contractOf(capability.inputSchema, capability.risk),
      });
    }
    const changes = await tab.state().then(
      (state) => tab.catalogue.update(capabilitiesOf(state)),
      () => undefined,
    );
    const capabilities = changes && {
      added: changes.added.map(shown),
      changed: changes.changed.map(shown),
      removed: changes.removed,
    };
    const runId =
      capability.category === 'page' ? undefined : [...tab.runs.values()].findLast(({ tool }) => tool === name)?.id;
    return { ...outcome, ...(outcome.error && { isError: true }), site: tab.site, runId, capabilities };
  }

  getRun(id: string | undefined): Result {
    const runs = this.sites.tabs.flatMap(({ site, runs: own }) => [...own.values()].map((run) => ({ site, ...run })));
    const newestFirst = runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
    const run = newestFirst.find((each) => (id ?? each.id) === each.id);
    if (!run)
      throw new Refused(
        'not_found',
        'There is no such run.',
        newestFirst.slice(0, 10).map((each) => each.id),
      );
    return { status: 'succeeded', run };
  }

  async closePage(site: string | undefined): Promise<Result> {
    const tab = this.sites.tabFor(site ?? this.#current?.site ?? this.sites.origins[0] ?? '');
    if (!tab.isClosed) await this.record?.({ action: 'close', site: this.sites.tabs.indexOf(tab) });
    await tab.close();
    return { status: 'succeeded', site: tab.site };
  }

  /** With no site given: the one last used, unless only another has a capability of that name. */
  #tabWith(name: string, site: string | undefined): Tab {
    if (site !== undefined) return this.sites.tabFor(site);
    const { tabs, origins } = this.sites;
    const owners = tabs.filter((tab) => !tab.isClosed && tab.catalogue.has(name));
    const tab = owners.length === 1 ? owners[0] : (this.#current ?? (tabs.length === 1 ? tabs[0] : undefined));
    if (!tab) throw new Refused('invalid_input', 'Give site, or call open_page first.', origins);
    return tab;
  }
}
