// Saved pages of public sites, scored by the corpus's own scorer.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SHARED } from '../test/apps/support/apps.mjs';

export async function measure() {
  const rows = [];
  for (const args of [['pagers'], ['forms'], ['forms', '--post-search']]) {
    const { stdout } = await promisify(execFile)(`${SHARED}/tools/corpus-eval.mjs`, args);
    const lines = stdout.trim().split('\n');
    const totals = JSON.parse(lines.pop());
    console.log(`Misses in ${args.join(' ')}:\n${lines.join('\n')}`);
    rows.push(...Object.entries(totals).map(([figure, value]) => ({ set: args.join(' '), figure, value })));
  }
  return rows;
}
