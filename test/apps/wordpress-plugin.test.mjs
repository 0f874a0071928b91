// The zip, in a real WordPress, through its own screens. Each test goes on from the one before.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { agentFor, launch, until } from '../support/browser.mjs';
import { wcc } from '../support/cli.mjs';
import { correct } from '../support/inspector.mjs';
import { titles } from '../support/markup.mjs';
import { ROOT } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';
import { signIn, startApp } from './support/apps.mjs';

const [app, browser] = [await startApp('wordpress'), await launch()];
const installed = join(app.folder, 'site/wp-content/plugins/wcc-capabilities');
rmSync(installed, { recursive: true, force: true });
after(() => Promise.all([browser.close(), app.stop()]));

const signedIn = await browser.newContext();
await signIn(signedIn, app);
const admin = await signedIn.newPage();
const sourceOf = async (path) => (await fetch(app.url + path)).text();
const tagsIn = (source) => source.match(/<script[^>]*wcc\.js[^>]*>/g) ?? [];

/** The theme has a search box only where nothing was found. */
async function visitor(path) {
  const page = await browser.newPage();
  await page.goto(app.url + path);
  return agentFor(page);
}

async function save(values) {
  await admin.goto(`${app.url}/wp-admin/options-general.php?page=wcc-capabilities`);
  for (const [label, value] of Object.entries(values)) {
    const field = admin.getByLabel(label, { exact: true });
    await (typeof value === 'boolean'
      ? field.setChecked(value)
      : value.label
        ? field.selectOption(value)
        : field.fill(value));
  }
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  return admin.locator('.settings-error').first().innerText();
}

async function manifestAt(address) {
  const response = await fetch(address, { redirect: 'manual' });
  const headers = ['content-type', 'access-control-allow-origin'].map((name) => response.headers.get(name));
  assert.deepEqual([response.status, ...headers], [200, 'application/json', '*']);
  return response.json();
}

const advertised = async (path = '/') => /<link rel="webmcp" href="(.*?)"/.exec(await sourceOf(path))[1];

it('works once it is uploaded and activated, on public pages alone', async () => {
  await admin.goto(`${app.url}/wp-admin/plugin-install.php?tab=upload`);
  await admin.locator('#pluginzip').setInputFiles(`${ROOT}dist/wcc-capabilities-wordpress.zip`);
  await admin.getByRole('button', { name: 'Install Now' }).click();
  await admin.getByRole('link', { name: 'Activate Plugin' }).click();
  await admin.getByText('Plugin activated').waitFor();
  assert.deepEqual([tagsIn(await admin.content()), tagsIn(await sourceOf('/wp-login.php'))], [[], []]);
  assert.deepEqual(
    tagsIn(await sourceOf('/')).map((tag) => tag.includes('defer') && !tag.includes('data-load')),
    [true],
  );
  const { name, tools } = await manifestAt(await advertised());
  assert.deepEqual([name, tools.length, tools.every(({ risk }) => risk.level === 'low')], ['Gear Blog', 9, true]);
});

it('takes a setting, and a visitor does an errand', async () => {
  assert.match(
    await save({
      'Parts to hide': 'footer,\n.wp-block-post-date > time',
      'Origin-trial token': trialToken({}).replace(/.{60}/g, '$&\n'),
    }),
    /Settings saved/,
  );
  const agent = await visitor('/?s=nothing');
  assert.equal(titles(await agent.call('search', { query: 'cobalt lantern' }))[0], 'Cobalt Lantern');
  assert.match((await agent.call('open_result', { position: 1 })).text, /188\.99/);
  assert.doesNotMatch((await agent.call('read_page', { whole: true, maxChars: 12_000 })).text, /Proudly powered/);
});

it('excludes a post by its plain permalink, and the results that lead to it', async () => {
  const search = async () => (await visitor('/?s=nothing')).call('search', { query: 'cobalt lantern' });
  const [{ url }] = (await search()).results.items;
  assert.match(url, /^\/\?p=\d+$/);
  assert.match(await save({ 'Paths to exclude': url }), /Settings saved/);
  assert.ok(!titles(await search()).includes('Cobalt Lantern'));
  assert.deepEqual(await (await visitor(url)).list(), []);
  await save({ 'Paths to exclude': '' });
});

it('keeps the earlier settings on bad input, and keeps what it saves as text', async () => {
  const before = tagsIn(await sourceOf('/'));
  for (const [values, message] of [
    [{ 'Parts to hide': 'a[href' }, /not a CSS selector/],
    [{ 'Parts to hide': '.md:flex' }, /not a CSS selector/],
    [{ 'Paths to exclude': 'https://shop.test/account' }, /not a path/],
    [{ 'Origin-trial token': '"><script>alert(1)</script>' }, /not a token/],
    [{ Corrections: '<wcc-capabilities></wcc-capabilities><img src=x onerror=alert(1)>' }, /and not: <img src=x/],
    [{ Corrections: '<wcc-capabilities onclick="alert(1)" inspect>' }, /does not take the attribute onclick/],
    [{ Manifest: '{ "tools": [], }' }, /not JSON/],
    [{ 'Approved tools only': true }, /needs a manifest/],
  ])
    assert.match(await save({ 'Paths to exclude': '/changed', ...values }), message);
  assert.deepEqual(tagsIn(await sourceOf('/')), before);

  await save({
    Corrections: `<wcc-capabilities><wcc-hint as="field" for="a > b" description='"></wcc-hint><script>alert(1)</script>'/></wcc-capabilities>`,
  });
  assert.match(await sourceOf('/'), /for="a &gt; b" description="&quot;&gt;&lt;\/wcc-hint&gt;&lt;script&gt;/);
  const forged = await signedIn.request.post(`${app.url}/wp-admin/options.php`, {
    form: { option_page: 'wcc-capabilities', action: 'update' },
  });
  assert.equal(forged.status(), 403);
});

it("opens the inspector for an administrator alone, and takes the inspector's block", async () => {
  await save({ 'Signed-in visitors': { label: 'Get no tools' }, Corrections: '' });
  assert.deepEqual(tagsIn(await (await signedIn.request.get(app.url)).text()), []);
  await admin.locator('#wpadminbar').getByText('Inspect').click();
  const block = await correct(admin, admin.locator('.wp-block-site-title a').first(), 'Hidden');
  await save({ Corrections: block, 'Signed-in visitors': { label: 'Get the same tools' } });
  assert.match(await sourceOf('/'), /<wcc-capabilities exclude="[^"]+">/);
  assert.doesNotMatch(await sourceOf('/'), /inspect/i);

  // Even a cache that served the administrator's own page would not open it.
  const body = await (await signedIn.request.get(app.url)).text();
  const page = await browser.newPage();
  await page.route(`${app.url}/`, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(app.url);
  await agentFor(page).call('read_page');
  assert.equal(await page.locator('wcc-inspector').count(), 0);
});

it('serves a manifest that wcc manifest made, and approves by it', async () => {
  const { json } = await wcc(['manifest', `${app.url}/?s=nothing`, '--max-pages', '2']);
  const own = { ...json, tools: json.tools.filter(({ name }) => name !== 'navigate') };
  assert.match(await save({ Manifest: JSON.stringify(own), 'Approved tools only': true }), /Settings saved/);
  assert.deepEqual(await manifestAt(await advertised()), own);
  const tools = await (await visitor('/?s=nothing')).tools('search');
  assert.equal(tools.navigate, undefined);
});

it('opens the settings that the first release of the plugin stored', async () => {
  const stored = readFileSync(`${ROOT}test/released/version-2/wordpress-option.txt`);
  app.sql(`update wp_options set option_value = 0x${stored.toString('hex')} where option_name = 'wcc_capabilities'`);
  const source = await sourceOf('/');
  assert.match(
    tagsIn(source)[0],
    /data-exclude="footer, \.wp-block-post-date &gt; time" data-exclude-paths="\/account\/\* \/café" data-origin-trial="AwMD.*data-approved-only/,
  );
  assert.match(source, /<wcc-hint as="results" for="\.wp-block-post-template">/);
  assert.deepEqual(tagsIn(await (await signedIn.request.get(app.url)).text()), []);
  assert.deepEqual(await manifestAt(await advertised()), JSON.parse(/"(\{"formatVersion.*\})";s:13/.exec(stored)[1]));
  const agent = await visitor('/?s=nothing');
  assert.equal((await agent.tools('search')).navigate, undefined);
  assert.equal(titles(await agent.call('search', { query: 'cobalt lantern' }))[0], 'Cobalt Lantern');
  assert.match(await save({}), /Settings saved/);
  assert.deepEqual(tagsIn(await sourceOf('/')), tagsIn(source));
});

it('serves the manifest from a subfolder', async (t) => {
  const config = join(app.folder, 'site/wp-config.php');
  const original = readFileSync(config, 'utf8');
  t.after(() => (writeFileSync(config, original), until(async () => !(await advertised()).includes('/blog/'))));
  writeFileSync(config, original.replace(`'${app.url}'`, `'${app.url}/blog'`));
  // PHP keeps the old file for a moment.
  await until(async () => (await advertised('/blog/')) === `${app.url}/blog/?wcc-manifest=1`);
  assert.ok((await manifestAt(await advertised('/blog/'))).tools);
});

it('leaves nothing when it is deleted', async () => {
  await admin.goto(`${app.url}/wp-admin/plugins.php`);
  await admin.getByRole('link', { name: 'Deactivate WCC Capabilities' }).click();
  admin.on('dialog', (dialog) => dialog.accept());
  await admin.getByRole('link', { name: 'Delete WCC Capabilities' }).click();
  await admin.getByText('was successfully deleted').first().waitFor();
  assert.deepEqual(
    [app.sql("select option_name from wp_options where option_name like '%wcc%'"), existsSync(installed)],
    ['', false],
  );
});
