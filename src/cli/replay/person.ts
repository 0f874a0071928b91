import { createInterface } from 'node:readline';
import { within } from '../probe.js';
import { note } from '../terminal.js';

/** A CI job may leave standard input open and never write to it. */
const PIPE_MS = 10_000;

/** Whoever is at the terminal, or what is piped in for them. */
export class Person {
  readonly #input = createInterface({ input: process.stdin });
  readonly #lines = this.#input[Symbol.asyncIterator]();
  #isAbsent = false;

  /** The next line, or undefined where nobody can be asked. */
  async ask(question: string, prompt: string): Promise<string | undefined> {
    for (const line of [...question.split('\n'), prompt]) note(line);
    if (this.#isAbsent) return undefined;
    const next = this.#lines.next();
    const line = await (process.stdin.isTTY ? next : within(PIPE_MS, next).catch(() => undefined));
    this.#isAbsent = !line || Boolean(line.done);
    return line?.value as string | undefined;
  }

  /** Anything but yes is no. */
  async agrees(question: string, prompt: string): Promise<boolean | undefined> {
    const line = await this.ask(question, `${prompt} [y/N]`);
    return line === undefined ? undefined : /^\s*y(es)?\s*$/i.test(line);
  }

  close(): void {
    this.#input.close();
  }
}
