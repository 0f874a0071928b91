// The manual's snippets that need other programs: Python with venv, nginx and Apache from Debian, and pnpm.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { it } from 'node:test';
import sirv from 'sirv';
import { until } from '../support/browser.mjs';
import { folderOf, wcc } from '../support/cli.mjs';
import { snippetOf } from '../support/manual.mjs';
import { open } from '../support/scene.mjs';
import { html, listen, ROOT } from '../support/site.mjs';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

it('Django 5.2 collects the files under hashed names, and the tag works', async (t) => {
  const folder = folderOf(t, {
    'base.html': html('<p>Open</p>', { head: snippetOf('platforms', 'Django', 'django') }),
    'render.py': `import django
from django.conf import settings
settings.configure(INSTALLED_APPS=['django.contrib.staticfiles'], STATIC_URL='/static/', STATIC_ROOT='out/static', STATICFILES_DIRS=['static'],
  STORAGES={'staticfiles': {'BACKEND': 'django.contrib.staticfiles.storage.ManifestStaticFilesStorage'}},
  TEMPLATES=[{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'DIRS': ['.']}])
django.setup()
from django.core.management import call_command
from django.template.loader import render_to_string
call_command('collectstatic', interactive=False)
open('out/index.html', 'w').write(render_to_string('base.html'))`,
  });
  await wcc(['copy', join(folder, 'static/wcc')]);
  run(folder, 'python3', '-m', 'venv', 'venv');
  run(folder, 'venv/bin/pip', 'install', 'django==5.2.*');
  run(folder, 'venv/bin/python', 'render.py');
  const server = await listen(createServer(sirv(join(folder, 'out'))));
  t.after(server.close);
  const { agent, page } = await open(t, server.url);
  assert.equal((await agent.call('read_page')).text, 'Open');
  assert.match(await page.locator('script').getAttribute('src'), /wcc\.\w{12}\.js$/);
});

const SERVERS = {
  nginx: (folder, port) => [
    `daemon off; pid ${folder}/pid; events {} http { access_log off; server { listen 127.0.0.1:${port}; root ${folder}; ${snippetOf('manifest', 'Static hosts', 'nginx')} } }`,
    ['-c'],
  ],
  apache2: (folder, port) => [
    `${['mpm_event', 'authz_core', 'headers'].map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
    Listen 127.0.0.1:${port}\nServerName localhost\nUser www-data\nGroup www-data\nPidFile ${folder}/pid\nErrorLog ${folder}/log\nDocumentRoot ${folder}
    <Directory ${folder}>\nAllowOverride FileInfo\n</Directory>\n`,
    ['-X', '-f'],
  ],
};

for (const [name, configure] of Object.entries(SERVERS))
  it(
    `${name} serves the manifest with its headers`,
    { skip: !existsSync(`/usr/sbin/${name}`) && `${name} is not installed` },
    async (t) => {
      const folder = folderOf(t, {
        '.well-known/webmcp': '{}',
        '.well-known/.htaccess': snippetOf('manifest', 'Static hosts', 'apache'),
      });
      chmodSync(folder, 0o755);
      const { url, close } = await listen(createServer());
      await close();
      const [config, flags] = configure(folder, new URL(url).port);
      writeFileSync(join(folder, 'server.conf'), config);
      const server = spawn(`/usr/sbin/${name}`, [...flags, join(folder, 'server.conf')], { stdio: 'inherit' });
      t.after(() => server.kill());
      const { status, headers } = await until(() => fetch(`${url}/.well-known/webmcp`));
      assert.deepEqual(
        [status, headers.get('content-type'), headers.get('access-control-allow-origin')],
        [200, 'application/json', '*'],
      );
    },
  );

it('pnpm 10 installs from a git URL once it is allowed to build', (t) => {
  const [url, commit] = [`git+file://${resolve(ROOT)}`, run(ROOT, 'git', 'rev-parse', 'HEAD').trim()];
  const allowed = snippetOf('index', '1. Install', 'yaml').replace('GIT_URL', url).replace('COMMIT', commit);
  const folder = folderOf(t, { 'package.json': '{}', 'pnpm-workspace.yaml': allowed });
  run(folder, 'npx', '--yes', 'pnpm@10', 'add', url);
  assert.match(run(folder, 'node_modules/.bin/wcc', 'copy', 'public/wcc'), /src="\/wcc\/wcc.js"/);
});
