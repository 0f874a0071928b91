import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import writeFileAtomic from 'write-file-atomic';
import { parseStored, type StoredFormat } from '../model/stored.js';
import { Failure } from './failure.js';
import { causeOf } from './terminal.js';

export async function readStored<Data>(format: StoredFormat<Data>, file: string): Promise<Data> {
  try {
    return parseStored(format, legacyHookDecode(await readFile(file)));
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
