import { build } from 'esbuild';
import { ROOT } from './site.mjs';

/** A route that serves an application's source, bundled with its libraries from npm. */
export async function bundle(contents, options = {}) {
  const { outputFiles } = await build({
    stdin: { contents, loader: 'jsx', resolveDir: ROOT },
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    minify: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    ...options,
  });
  return { headers: { 'content-type': 'text/javascript' }, body: outputFiles[0].text };
}

export const APP = '<div id="app"></div><script type="module" src="/app.js"></script>';
