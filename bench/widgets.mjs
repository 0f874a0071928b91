// Listings built from component libraries, scored by their own scorer.
import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SHARED } from '../test/apps/support/apps.mjs';

export async function measure() {
  const { stdout } = await promisify(execFile)(`${SHARED}/widgets/run.sh`, [
    join(tmpdir(), 'wcc-widgets'),
    '--verbose',
  ]);
  console.log(stdout.trimEnd());
  const [done, steps, missed, wrong] = stdout.trim().split('\n').at(-1).match(/\d+/g).map(Number);
  return [{ steps, done, missed, wrong }];
}
