import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import { Failure } from './failure.js';
import { readStored, save } from './files.js';
import { DIST, siteFiles } from './package.js';
import { counted, note, print } from './terminal.js';

/** Each chunk's name, with a hash that tells it from a file that someone else has put in its place. */
const chunks = z.record(z.string().check(z.regex(/^wcc-[\w-]+\.js$/)), z.string());

const RECORD = {
  noun: 'record of wcc copy',
  version: 1,
  schema: z.object({ formatVersion: z.int(), current: chunks, previous: chunks }),
};
const RECORD_FILE = '.wcc-copy.json';

/** Folders that frameworks and hosts serve as the site's root. */
const WEB_ROOT = /^(public|public_html|static|dist|build|www|wwwroot|htdocs|_site)$/;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('base64url');

const textOf = (file: string): Promise<string | undefined> => readFile(file, 'utf8').catch(() => undefined);

/** A guess at the folder that the site serves as `/`. Beside a `package.json`, an `index.html` may be a bundler's source. */
function rootAround(folder: string): string {
  const around = [resolve(folder)];
  for (let last; (last = around.at(-1) as string) !== resolve() && last !== dirname(last);) around.push(dirname(last));
  const withPages = around.filter((near) => existsSync(join(near, 'index.html')));
  const outermost = around.at(-1) === resolve() ? withPages.toReversed() : withPages;
  return (
    outermost.find((near) => !existsSync(join(near, 'package.json'))) ??
    around.find((near) => WEB_ROOT.test(basename(near))) ??
    withPages[0] ??
    dirname(resolve(folder))
  );
}

/** Pages that are still open ask for the last release's chunks, so those stay until the release after. */
export async function run(folder: string, { root: given }: { root?: string }): Promise<number> {
  const root = given ?? rootAround(folder);
  const parts = relative(root, folder).split(sep).filter(Boolean);
  if (parts[0] === '..') throw new Failure(`${folder} is not inside ${root}, so the site would not serve it.`);
  const [loader, recordFile] = [join(folder, 'wcc.js'), join(folder, RECORD_FILE)];
  if ((await textOf(loader))?.includes('wcc-capabilities') === false)
    throw new Failure(`${loader} is not ours, so nothing was copied. Choose another folder.`);
  const { current: last = {}, previous: older = {} } = existsSync(recordFile)
    ? await readStored(RECORD, recordFile)
    : {};

  const current: Record<string, string> = {};
  for (const file of siteFiles()) {
    const text = await readFile(join(DIST, file), 'utf8');
    await save(join(folder, file), text);
    if (file !== 'wcc.js') current[file] = hashOf(text);
  }
  const previous = Object.keys(current).every((file) => Object.hasOwn(last, file)) ? older : last;
  const outdated = Object.entries(older).filter(
    ([file]) => !Object.hasOwn(current, file) && !Object.hasOwn(previous, file),
  );
  for (const [file, hash] of outdated)
    if (hashOf((await textOf(join(folder, file))) ?? '') === hash) await rm(join(folder, file));
  await save(recordFile, `${JSON.stringify({ formatVersion: RECORD.version, current, previous }, null, 2)}\n`);

  note(`Copied ${counted(siteFiles().length, 'file')} to ${folder}. Put this first in the head of every page:`);
  print(`<script defer src="/${[...parts, 'wcc.js'].map(encodeURIComponent).join('/')}"></script>`);
  if (given === undefined)
    note(
      `That is right if your site serves ${relative('.', root) || 'this folder'} as /. If not, name the folder that it does with --root.`,
    );
  return 0;
}
