import type { Step } from '../../model/recording.js';
import { Errand } from '../mcp/errand.js';
import { Refused, type Reply } from '../mcp/errors.js';
import type { Sites } from '../mcp/sites.js';
import { refuseIfChanged } from './contract.js';
import { differences } from './differences.js';
import type { Person } from './person.js';

export interface Outcome extends Omit<Reply, 'error'> {
  error?: Omit<Required<Reply>['error'], 'code'> & {
    code: Required<Reply>['error']['code'] | 'unexpected_answer' | 'nobody_to_ask';
  };
  differences?: string[];
}

type PageStep = Extract<Step, { site: number }>;

const PLACEHOLDER = /\{\{(\w+)\}\}/g;

const NOBODY: Outcome = {
  status: 'failed',
  isError: true,
  error: {
    code: 'nobody_to_ask',
    message: 'This step needs a person. Run it in a terminal, or pipe a line in for each question.',
  },
};

/** Takes a run's steps one at a time, and keeps what later steps refer to. */
export class Player {
  readonly #errand: Errand;
  readonly #values = new Map<string, string>();
  #lastAnswer: Reply | undefined;

  constructor(
    private readonly sites: Sites,
    private readonly targets: string[],
    private readonly person: Person,
  ) {
    this.#errand = new Errand(sites);
  }

  async play(step: Step): Promise<Outcome> {
    if (step.action === 'expect') return this.#expect(step.answer);
    if (step.action === 'ask') return this.#ask(step.question, step.as);
    const reply = await this.#perform(step).catch((error: unknown) =>
      error instanceof Refused ? error.reply : Promise.reject(error as Error),
    );
    this.#lastAnswer = reply;
    return reply;
  }

  async #perform(step: PageStep): Promise<Reply> {
    const tab = this.sites.tabs[step.site] ?? this.sites.tabFor(this.targets[step.site] as string);
    if (step.action === 'close') return this.#errand.closePage(tab.site);
    if (step.action === 'open')
      return this.#errand.openPage(tab.site + this.#filledText(step.path, encodeURIComponent).replace(/^\/?/, '/'));
    await refuseIfChanged(tab, step);
    const input = Object.entries(step.input).map(([name, value]) => [
      name,
      this.#typed(value, step.contract?.properties[name]),
    ]);
    const consent = async (question: string): Promise<boolean> =>
      Boolean(await this.person.agrees(question, 'Allow it?'));
    return this.#errand.runCapability(step.name, Object.fromEntries(input) as Record<string, unknown>, tab.site, {
      askPerson: consent,
    });
  }

  #expect(expected: unknown): Outcome {
    const found = differences(this.#filled(expected), this.#lastAnswer);
    if (found.length === 0) return { status: 'succeeded' };
    const error = { code: 'unexpected_answer', message: 'The answer is not as expected.' } as const;
    return { status: 'failed', isError: true, error, differences: found };
  }

  async #ask(question: string, name: string | undefined): Promise<Outcome> {
    const reply = await (name ? this.person.ask(question, `${name}:`) : this.person.agrees(question, 'Go on?'));
    if (reply === undefined) return NOBODY;
    if (reply === false) return { status: 'declined', message: 'The person said no.' };
    if (name) this.#values.set(name, String(reply).trim());
    return { status: 'succeeded' };
  }

  /** Braces that name no value are text. */
  #filledText(text: string, encode: (value: string) => string = String): string {
    return text.replace(PLACEHOLDER, (whole, name: string) =>
      this.#values.has(name) ? encode(this.#values.get(name) ?? '') : whole,
    );
  }

  #filled(value: unknown): unknown {
    return JSON.parse(JSON.stringify(value), (_, part: unknown) =>
      typeof part === 'string' ? this.#filledText(part) : part,
    );
  }

  /** A person's answer is text, which a property that takes a number would refuse. */
  #typed(value: unknown, type: string | undefined): unknown {
    const filled = this.#filled(value);
    const isNumber =
      /^(number|integer)$/.test(type ?? '') && typeof filled === 'string' && /^-?\d+(\.\d+)?$/.test(filled);
    return isNumber && filled !== value ? Number(filled) : filled;
  }
}
