import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import type { Plugin, ResolvedConfig } from 'vite';
import { manifestText } from '../manifest/build.js';
import { MANIFEST, type Manifest } from '../manifest/format.js';
import { LEARNED } from '../manifest/learned.js';
import { CRAWL_LIMITS } from '../model/limits.js';
import { MANIFEST_PATH, mergeSettings, type Options } from '../model/settings.js';
import { manifestMiddleware } from '../server/manifest.js';
import { readStored, save } from './files.js';
import { generateManifest } from './manifest.js';
import { DIST, siteFiles } from './package.js';
import { serveFolder } from './target.js';

export interface VitePluginOptions extends Omit<Options, 'manifest' | 'learned'> {
  /** The path of the file that `wcc learn` wrote. It is published beside the script. */
  learned?: string;
  /**
   * By default the build is crawled in a browser to make the manifest. A path publishes that file instead, which
   * `approvedOnly` needs. `false` publishes none.
   */
  manifest?: boolean | string;
  /** List tools that write in a crawled manifest. */
  includeWrites?: boolean;
}

const FOLDER = 'wcc/';
const LEARNED_FILE = `${FOLDER}learned.json`;

function attributesOf(options: Options): Record<string, string> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [`data-${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`, [value].flat().join(' ')]),
  );
}

/** Adds the script tag to every page, and publishes the manifest at build. */
export function wcc({
  manifest = true,
  includeWrites,
  learned,
  hints = [],
  ...settings
}: VitePluginOptions = {}): Plugin {
  if (mergeSettings([settings]).approvedOnly && typeof manifest !== 'string') {
    throw new Error(
      'wcc: approvedOnly needs manifest to be the path of a file that you have reviewed. One made at each build would approve everything.',
    );
  }
  let config: ResolvedConfig;
  const base = (): string => (/^\/(?!\/)/.test(config.base) ? config.base : '/');
  const cdn = (): string | undefined => (/^(https?:)?\/\//.test(config.base) ? config.base : undefined);
  const approved = async (): Promise<Manifest | undefined> =>
    typeof manifest === 'string' ? readStored(MANIFEST, resolve(config.root, manifest)) : undefined;
  const learnedText = async (file: string): Promise<string> =>
    JSON.stringify(await readStored(LEARNED, resolve(config.root, file)));
  let hasWritten = false;

  return {
    name: 'wcc-capabilities',
    configResolved: (resolved) => void (config = resolved),
    async configureServer({ middlewares }) {
      if (learned)
        middlewares.use(base() + LEARNED_FILE, (_, response, fail) => {
          learnedText(learned).then((text) => response.setHeader('Content-Type', 'application/json').end(text), fail);
        });
      middlewares.use(base() + FOLDER, sirv(DIST, { dev: true }));
      const served = await approved();
      if (served) middlewares.use(manifestMiddleware(served));
    },
    transformIndexHtml(_, { path }) {
      // A relative base is relative to each page.
      const root = config.base.startsWith('.') ? '../'.repeat(path.split('/').length - 2) || './' : base();
      const isPublished = config.command === 'build' ? manifest !== false : typeof manifest === 'string';
      const attrs = {
        defer: true,
        // The files go where the assets do. The manifest belongs to the page's own origin.
        src: `${cdn() ?? root}${FOLDER}wcc.js`,
        ...(cdn() && { crossorigin: true }),
        ...attributesOf({
          ...settings,
          learned: learned && (cdn() ?? root) + LEARNED_FILE,
          manifest: isPublished ? root + MANIFEST_PATH.slice(1) : undefined,
        }),
      };
      const children = hints.map(({ paths, ...hint }) => ({
        tag: 'wcc-hint',
        attrs: { ...hint, ...(paths && { paths: [paths].flat().join(' ') }) },
      }));
      return [
        { tag: 'script', attrs, injectTo: 'head-prepend' },
        ...(hints.length > 0 ? [{ tag: 'wcc-capabilities', children, injectTo: 'body' as const }] : []),
      ];
    },
    async generateBundle() {
      if (learned && !config.build.ssr)
        this.emitFile({ type: 'asset', fileName: LEARNED_FILE, source: await learnedText(learned) });
      const files = config.build.ssr ? [] : siteFiles();
      for (const file of files)
        this.emitFile({ type: 'asset', fileName: FOLDER + file, source: readFileSync(DIST + file) });
    },
    writeBundle: () => void (hasWritten = true),
    async closeBundle() {
      if (!hasWritten || config.build.ssr || manifest === false) return;
      const folder = resolve(config.root, config.build.outDir);
      const options = { ...CRAWL_LIMITS, includeWrites, ignoreRobots: true };
      const published =
        (await approved()) ??
        (await generateManifest({ ...(await serveFolder(folder, { base: base() })), cdn: cdn() }, options));
      await save(join(folder, MANIFEST_PATH), manifestText(published));
    },
  };
}
