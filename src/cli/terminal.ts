import { fstatSync, writeFileSync } from 'node:fs';
import { escaped, tidy } from '../model/text.js';

const withoutPasswords = (line: string): string => line.replace(/(?<=:\/\/)[^\s/:@]*:[^\s/]*@/g, '');

/** Text from a site must not move the cursor, recolour the screen or start a line of its own. */
const plain = (line: string): string =>
  withoutPasswords(line)
    .split(/( +)/)
    .map((part, index) => (index % 2 ? part : tidy(part)))
    .join('');

/** Node's own stream does not notice when a full disk takes only a part. */
function output(text: string): void {
  if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
  else process.stdout.write(text);
}

export function print(...lines: string[]): void {
  output(lines.map((line) => `${plain(line)}\n`).join(''));
}

/** Notes go to standard error, so that standard output holds only the result. */
export function note(line: string): void {
  progress('');
  process.stderr.write(`${plain(line)}\n`);
}

export function printJson(data: unknown): void {
  // JSON lets these through, and terminals act on them.
  output(`${JSON.stringify(data, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`);
}

/** One line that each call replaces. In a log, each call gets a line of its own. */
export function progress(line: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\x1b[K${plain(line).slice(0, stderr.columns - 1)}`);
  else if (line) stderr.write(`${plain(line)}\n`);
}

export function table(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const forShell = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** One of our commands, as it is pasted into a shell. */
export const commandLine = (...words: string[]): string => `npx wcc ${words.map(forShell).join(' ')}`;
