import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import writeFileAtomic from 'write-file-atomic';
import { parseStored, type StoredFormat } from '../model/stored.js';
import { Failure } from './failure.js';
import { causeOf } from './cause.js';

export async function readStored<Data>(
  format: StoredFormat<Data>,
  file: string,
  unwrap = (text: string): string => text,
): Promise<Data> {
  try {
    return parseStored(format, unwrap(legacyHookDecode(await readFile(file))));
  } catch (cause) {
    throw new Failure(`Cannot read ${file}: ${causeOf(cause)}.`, { cause });
  }
}

/** Writes a file whole or not at all, with any missing folders. */
export async function save(file: string, text: string, mode?: number): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, text, { mode });
  } catch (cause) {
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
