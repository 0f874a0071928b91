import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitepress';
import { wcc } from 'wcc-capabilities/vite';

const CLI = fileURLToPath(new URL('../../dist/lib/src/entries/cli.js', import.meta.url));

const group = (text, pages) => ({
  text,
  items: Object.entries(pages).map(([name, title]) => ({ text: title, link: `/${name}` })),
});

export default defineConfig({
  title: 'wcc-capabilities',
  description: 'One script tag that gives browser agents safe, verified tools on your site.',
  // VitePress writes its pages itself, so the plugin only supplies the files.
  head: [['script', { defer: '', src: '/wcc/wcc.js', 'data-manifest': '/.well-known/webmcp' }]],
  vite: { plugins: [wcc({ manifest: false })] },
  buildEnd({ outDir }) {
    execFileSync(process.execPath, [CLI, 'manifest', outDir, '--out', join(outDir, '.well-known/webmcp')], {
      stdio: 'inherit',
    });
  },
  themeConfig: {
    search: { provider: 'local' },
    sidebar: [
      group('Use', {
        '': 'Getting started',
        wordpress: 'WordPress',
        platforms: 'Where the tag goes',
        settings: 'Settings',
        learning: 'Learning a site',
        correcting: 'Correcting the tools',
        'opting-in': 'Opting in to writes',
        sdk: 'The SDK',
        inspector: 'Inspector and Storybook',
        troubleshooting: 'Troubleshooting',
      }),
      group('Check and publish', { 'command-line': 'The command line', manifest: 'The manifest', mcp: 'MCP clients' }),
      group('Reference', {
        tools: 'Tools and answers',
        reading: 'Reading and facts',
        risk: 'Risk and refusals',
        security: 'Security',
        browsers: 'Browsers and agents',
        tested: 'What was tested',
        figures: 'Figures',
        architecture: 'Architecture',
      }),
    ],
  },
});
