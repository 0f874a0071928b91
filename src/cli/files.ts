import { randomUUID } from 'node:crypto';
import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { parseStored, type StoredFormat } from '../model/stored.js';
import { causeOf } from './cause.js';
import { Failure } from './failure.js';

/** UTF-8, or UTF-16 with its mark, as a Windows shell writes. Nothing says which other encoding a file has. */
export async function readText(file: string): Promise<string> {
  const bytes = await readFile(file);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not UTF-8, and may be in an encoding such as windows-1252. Save it as UTF-8', { cause });
  }
}

export async function readStored<Data>(
  format: StoredFormat<Data>,
  file: string,
  unwrap = (text: string): string => text,
): Promise<Data> {
  try {
    return parseStored(format, unwrap(await readText(file)));
  } catch (cause) {
    throw new Failure(`Cannot read ${file}: ${causeOf(cause)}.`, { cause });
  }
}

/** For a file that is about to be replaced. One that cannot be read may hold an owner's work, so it never is. An empty one holds none. */
export async function readEarlier<Data>(format: StoredFormat<Data>, file: string): Promise<Data | undefined> {
  if (!(await stat(file).catch(() => undefined))?.size) return undefined;
  return readStored(format, file).catch(({ message }: Error) => {
    throw new Failure(`${message} It was left as it is: mend it, or remove it.`);
  });
}

/**
 * Writes a file whole or not at all, with any missing folders. The packages that do this write once and ignore how
 * much was taken, so on a full disk they leave a cut file.
 */
export async function save(file: string, text: string, mode?: number): Promise<void> {
  const real = await realpath(file).catch(() => file);
  const draft = `${real}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(real), { recursive: true });
    await writeFile(draft, text, { mode: mode ?? (await stat(real).catch(() => undefined))?.mode, flush: true });
    await rename(draft, real);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Failure(`Cannot write ${file}: ${causeOf(cause)}.`, { cause });
  }
}

/** Fails before any work is done, and leaves the file as it is. */
export async function requireWritable(file: string | undefined): Promise<void> {
  if (file === undefined) return;
  if ((await stat(file).catch(() => undefined))?.isDirectory())
    throw new Failure(`Cannot write ${file}: it is a folder.`);
  const trial = `${file}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(trial, '');
    await rm(trial);
  } catch (cause) {
    throw new Failure(`Cannot write ${file}: ${causeOf(cause)}.`, { cause });
  }
}
