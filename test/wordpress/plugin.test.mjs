// The zip, in a real WordPress behind nginx, through its own screens. Each test goes on from the one before.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { agentFor, launch, lightBrowser, until } from '../support/browser.mjs';
import { wcc } from '../support/cli.mjs';
import { button, correct, panel } from '../support/inspector.mjs';
import { titles } from '../support/markup.mjs';
import { answerDialogs } from '../support/scene.mjs';
import { ROOT } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';
import { startWordPress, uploadPlugin } from './server.mjs';

const [app, browser] = [await startWordPress(), await launch({ executablePath: lightBrowser() })];
after(() => Promise.all([browser.close(), app.stop()]));

async function signedInAs(user, options) {
  const context = await browser.newContext(options);
  await context.request.post(`${app.url}/wp-login.php`, { form: { log: user, pwd: user } });
  return context.newPage();
}

const admin = await signedInAs('admin');
const SETTINGS = `${app.url}/wp-admin/options-general.php?page=wcc-capabilities`;
const sourceOf = async (path) => (await fetch(app.url + path)).text();
const tagsIn = (source) => source.match(/<script[^>]*wcc\.js[^>]*>/g) ?? [];
const field = (label) => admin.getByLabel(label, { exact: true });
const linkTo = (title) =>
  app.php(`echo wp_make_link_relative(get_permalink(get_posts(['title' => '${title}', 'post_type' => 'any'])[0]));`);
const setPermalinks = (structure) =>
  app.php(`$wp_rewrite->set_permalink_structure('${structure}'); delete_option('rewrite_rules');`);
const wholeText = async (agent) => (await agent.call('read_page', { whole: true, maxChars: 12_000 })).text;

let visitorsPage;
async function visitor(path) {
  await visitorsPage?.close();
  visitorsPage = await browser.newPage();
  await visitorsPage.goto(app.url + path);
  return agentFor(visitorsPage);
}

async function save(values) {
  await admin.goto(SETTINGS);
  for (const [label, value] of Object.entries(values)) {
    if (typeof value === 'boolean') await field(label).setChecked(value);
    else await (value.label ? field(label).selectOption(value) : field(label).fill(value));
  }
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  return admin.locator('.settings-error').first().innerText();
}

/** The verdict, and then what each sample page offers. */
async function status(page = admin) {
  await page.locator('#wcc-status', { hasNotText: 'Checking' }).waitFor({ timeout: 90_000 });
  return page.locator('#wcc-status, #wcc-samples td').allInnerTexts();
}

async function manifestAt(address) {
  const response = await fetch(address, { redirect: 'manual' });
  const headers = ['content-type', 'access-control-allow-origin'].map((name) => response.headers.get(name));
  assert.deepEqual([response.status, ...headers], [200, 'application/json', '*']);
  return response.json();
}

const advertised = async (path = '/') => /<link rel="webmcp" href="(.*?)"/.exec(await sourceOf(path))[1];

it('works once it is uploaded and activated, on public pages alone, and one screen shows it', async () => {
  await uploadPlugin(admin, app.url);
  assert.deepEqual([tagsIn(await admin.content()), tagsIn(await sourceOf('/wp-login.php'))], [[], []]);
  assert.deepEqual(
    tagsIn(await sourceOf('/')).map((tag) => tag.includes('defer') && !tag.includes('data-load')),
    [true],
  );
  const { name, tools } = await manifestAt(await advertised());
  assert.deepEqual([name, tools.length, tools.every(({ risk }) => risk.level === 'low')], ['Gear Blog', 9, true]);

  await admin.getByRole('link', { name: 'See which tools agents get' }).click();
  const [verdict, home, post, search] = await status();
  assert.match(verdict, /^It works/);
  assert.match(home, /^search .*go_to_page open_result .*read_page/);
  assert.equal(post.trim(), 'search navigate read_results read_page describe_page');
  assert.match(search, /^search .*open_result/);
  await admin.getByText("Chrome's own agent does not see the tools yet").waitFor();
});

it('shows the same in a browser with no WebMCP, and says why a page has no tools', async (t) => {
  const plain = await launch({ native: false, executablePath: lightBrowser() });
  t.after(() => plain.close());
  const page = await plain.newPage({ storageState: await admin.context().storageState() });
  await page.goto(SETTINGS);
  assert.deepEqual(await status(page), await status());
  await page.route('**/wcc.js*', (route) => route.abort());
  await page.reload();
  assert.match((await status(page)).join(), /^Not every page has tools.*the script did not run/);
});

it('takes a setting, and a visitor searches from any page of a theme with no search box', async () => {
  assert.match(await save({ 'Parts to hide': 'footer,\n.wp-block-post-date > time' }), /Settings saved/);
  for (const path of [linkTo('Amber Teapot'), '/?s=nothing', '/']) {
    const agent = await visitor(path);
    assert.equal(await visitorsPage.locator('[name=s]:visible').count(), Number(path.includes('?s=')));
    assert.deepEqual(titles(await agent.call('search', { query: 'cobalt lantern' })), ['Cobalt Lantern']);
    assert.match(visitorsPage.url(), /\?s=cobalt\+lantern$/);
  }
  const agent = agentFor(visitorsPage);
  assert.match((await agent.call('open_result', { position: 1 })).text, /188\.99/);
  assert.doesNotMatch(await wholeText(agent), /Proudly powered/);
});

it("keeps WordPress's search beside another search of the page", async () => {
  const form =
    '<form role="search" action="/stockists"><input type="search" name="town" aria-label="Search stockists"></form>';
  app.php(
    `kses_remove_filters(); wp_insert_post(['post_title' => 'Stockists', 'post_content' => '${form}', 'post_status' => 'publish']);`,
  );
  const agent = await visitor(linkTo('Stockists'));
  assert.deepEqual(titles(await agent.call('search_site', { query: 'ruby basket' })), ['Ruby Basket']);
});

for (const [theme, permalinks] of [
  ['twentytwentyone', '/%year%/%postname%/'],
  ['twentytwentythree', ''],
])
  it(`hides comments and a chosen page, in ${theme} with ${permalinks || 'plain'} permalinks`, async () => {
    const look = async () => {
      const text = await wholeText(await visitor(linkTo('Ruby Lantern')));
      const agent = await visitor('/');
      const found = JSON.stringify(await agent.call('search', { query: 'lantern' }));
      const all = found + (await wholeText(agent));
      return [
        /Buy my pills/.test(text),
        /188\.99/.test(text),
        /lit at six|Staff rota/.test(all),
        /Ruby Lantern/.test(all),
      ];
    };
    await save({ 'Hide comments': true, 'Staff rota': true });
    // The choice was made before these changed.
    app.php(`switch_theme('${theme}');`);
    setPermalinks(permalinks);
    assert.deepEqual(await look(), [false, true, false, true]);
    assert.deepEqual(await (await visitor(linkTo('Staff rota'))).list(), []);
    assert.ok((await manifestAt(`${app.url}/.well-known/webmcp`)).tools);
    await save({ 'Hide comments': false, 'Staff rota': false });
    assert.deepEqual(await look(), [true, true, true, true]);
  });

it('hides a front page, and leaves the search and the posts that share its path', async (t) => {
  app.php(
    `update_option('show_on_front', 'page'); update_option('page_on_front', get_posts('title=Welcome&post_type=page')[0]->ID);`,
  );
  t.after(() => (app.php(`update_option('show_on_front', 'posts');`), save({ Welcome: false })));
  await save({ Welcome: true });
  assert.match((await status())[1], /None[^]*The site excludes it/);
  assert.deepEqual(await (await visitor('/')).list(), []);
  const agent = await visitor(linkTo('Amber Teapot'));
  assert.match(JSON.stringify(await agent.call('search', { query: 'lantern' })), /Ruby Lantern/);
  assert.ok((await agent.call('navigate', { to: 'Gear Blog' })).isError);
  assert.match(visitorsPage.url(), /s=lantern/);
  assert.doesNotMatch(agent.said.join(), /shop is open/);
});

it('excludes a post by its plain permalink, and the results that lead to it', async () => {
  const search = async () => (await visitor('/')).call('search', { query: 'lantern' });
  const url = linkTo('Cobalt Lantern');
  assert.match(url, /^\/\?p=\d+$/);
  assert.match(await save({ 'Paths to exclude': url }), /Settings saved/);
  const found = titles(await search());
  assert.deepEqual([found.includes('Cobalt Lantern'), found.includes('Olive Lantern')], [false, true]);
  assert.deepEqual(await (await visitor(url)).list(), []);
  await save({ 'Paths to exclude': '' });
});

it('keeps all that was typed beside a bad value, names its cause, and saves nothing', async () => {
  const before = app.sql("select option_value from wp_options where option_name = 'wcc_capabilities'");
  const block = (inside, attributes = '') => ({
    Corrections: `<wcc-capabilities ${attributes}>${inside}</wcc-capabilities>`,
  });
  for (const [values, message] of [
    [{ 'Parts to hide': 'div:not()' }, /Parts to hide: div:not\(\) is not a CSS selector/],
    [{ 'Paths to exclude': 'https://shop.test/account' }, /not a path/],
    [{ 'Origin-trial token': '"></textarea><script>alert(1)</script>' }, /not a token/],
    [{ Corrections: '<wcc-capabilities></wcc-capabilities><img src=x onerror=alert(1)>' }, /and not: <img src=x/],
    [block('', 'onclick="alert(1)" inspect'), /does not take the attribute onclick/],
    [block('', 'tools="search serach"'), /tools cannot be "serach". It takes search, filter/],
    [block('<wcc-tool for="form" name="a" mode="confrim"></wcc-tool>'), /mode cannot be "confrim"/],
    [block('<wcc-tool for="form" mode="confirm"></wcc-tool>'), /lacks its name attribute/],
    [block('<wcc-hint as="nxet" for="a"></wcc-hint>'), /as cannot be "nxet"/],
    [block('<wcc-hint as="field" for="a" name="clear"></wcc-hint>'), /name cannot be "clear"/],
    [{ Manifest: '{ "tools": [], }' }, /not JSON/],
    [{ 'Learnt file': '{ "formatVersion": 1, "tools": [] }' }, /not a file that wcc learn wrote: entries/],
    [{ 'Learnt file': '{ "formatVersion": 2 }' }, /Update the plugin/],
  ]) {
    const typed = { 'Paths to exclude': '/changed', ...values };
    assert.match(await save({ 'Hide comments': true, 'Staff rota': true, ...typed }), message);
    for (const [label, value] of Object.entries(typed)) assert.equal(await field(label).inputValue(), value);
    assert.ok((await field('Hide comments').isChecked()) && (await field('Staff rota').isChecked()));
  }
  const forged = await admin.request.post(SETTINGS, { form: { 'wcc_capabilities[exclude]': 'p' } });
  assert.equal(forged.status(), 403);
  assert.equal(app.sql("select option_value from wp_options where option_name = 'wcc_capabilities'"), before);

  await save(block(`<wcc-hint as="field" for="a > b" description='"></wcc-hint><script>alert(1)</script>'/>`));
  assert.match(await sourceOf('/'), /for="a &gt; b" description="&quot;&gt;&lt;\/wcc-hint&gt;&lt;script&gt;/);
});

it('takes a selector only if the browser does', async () => {
  const selectors = String.raw`a[href
    .md:flex
    .md\:flex
    #\31 23 > p
    div:not()
    div:not(.a, [b='\''])
    li.card:has([href='/p/2']) > p
    li:has(> a
    li:has(> a)
    li:nth-child(second)
    li:nth-child(2n + 1 of .a)
    li:nth-of-type(2)
    li:first-child()
    li:not
    div:has(:has(a))
    .a:has(> b, > c), d:has(e)
    a:focus
    a >
    .2up`.split(/\n\s*/);
  const given = Buffer.from(JSON.stringify(selectors)).toString('base64');
  const verdicts = app.php(
    `echo json_encode(array_map('WccCapabilities\\selector_problem', json_decode(base64_decode('${given}'))));`,
  );
  const taken = await admin.evaluate(
    (all) =>
      all.filter((each) => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(`${each}, p {}`);
        return sheet.cssRules.length > 0;
      }),
    selectors,
  );
  assert.deepEqual(
    selectors.filter((_, index) => JSON.parse(verdicts)[index] === null),
    taken,
  );
});

it('takes two tokens, also wrapped, and says whether one is for this site', async () => {
  const tokens = [trialToken({}), trialToken({ origin: app.url })];
  await save({ 'Origin-trial token': tokens[0] });
  await admin.getByText('no token below is for WebMCP on').waitFor();
  assert.match(await save({ 'Origin-trial token': tokens.join('\n').replace(/.{60}/g, '$&\n') }), /Settings saved/);
  await admin.getByText('lasts until May 18, 2033').waitFor();
  await visitor('/');
  const added = visitorsPage.locator('meta[http-equiv=origin-trial]');
  assert.deepEqual(await added.evaluateAll((all) => all.map(({ content }) => content)), tokens);
});

it('opens the inspector for an administrator alone, and saves its corrections with one button', async () => {
  const kept = '<wcc-hint as="reads" request="POST /api/*"></wcc-hint>';
  await save({
    'Signed-in visitors': { label: 'Get no tools' },
    Corrections: `<wcc-capabilities exclude="#old">${kept}</wcc-capabilities>`,
  });
  assert.match((await status())[0], /^It works/);
  assert.deepEqual(tagsIn(await (await admin.request.get(app.url)).text()), []);
  await admin.locator('#wpadminbar').getByText('Inspect').click();
  await correct(admin, admin.locator('.wp-block-site-title a').first(), 'Hidden');

  const other = await admin.context().newPage();
  await other.goto(`${app.url}/#wcc-inspect`);
  await correct(other, other.locator('main h1').first(), 'Hidden');
  const saveIn = (page) => Promise.all([page.waitForEvent('load'), button(page, 'Save for all visitors').click()]);
  await saveIn(admin);
  assert.match(await sourceOf('/'), /<wcc-capabilities exclude="#old, [^",]+"><wcc-hint as="reads"/);
  assert.doesNotMatch(await wholeText(await visitor(linkTo('Amber Teapot'))), /Gear Blog/);

  await button(other, 'Save for all visitors').click();
  await panel(other).getByText('Not saved. The corrections have changed').waitFor();
  await other.reload();
  await saveIn(other);
  assert.match(await sourceOf('/'), /<wcc-capabilities exclude="#old, [^",]+, [^",]+">/);
  assert.doesNotMatch(await sourceOf('/'), /inspect/i);

  // A page cache that served the administrator's own page would neither open it, nor let anyone save.
  const body = await (await admin.request.get(app.url)).text();
  const reader = await signedInAs('reader');
  await reader.route(`${app.url}/`, (route) => route.fulfill({ contentType: 'text/html', body }));
  await reader.goto(app.url);
  const { saveUrl, saving } = await reader.evaluate(() => window.wccCapabilities);
  const refused = await reader.request.post(app.url + saveUrl, { form: { ...saving, block: '' } });
  assert.deepEqual([await reader.locator('wcc-inspector').count(), refused.status()], [0, 403]);
  await Promise.all([reader.close(), other.close()]);
  await save({ 'Signed-in visitors': { label: 'Get the same tools' }, Corrections: '' });
});

it("saves no post's own block for the whole site, and loses no correction to a settings screen that was open", async () => {
  const own = '<wcc-capabilities tools="read_page"><wcc-hint as="safe" for="a"></wcc-hint></wcc-capabilities>';
  app.php(
    `kses_remove_filters(); wp_insert_post(['post_title' => 'Notes', 'post_date' => '2020-01-01 12:00:00', 'post_content' => '${own}', 'post_status' => 'publish']);`,
  );
  const other = await admin.context().newPage();
  const hide = async (selector) => {
    await admin.goto(SETTINGS);
    await other.goto(`${app.url}${linkTo('Notes')}#wcc-inspect`);
    await correct(other, other.locator(selector).first(), 'Hidden');
    await panel(other)
      .getByText(`Checked on ${linkTo('Notes')} (1 match)`)
      .first()
      .waitFor();
    await Promise.all([other.waitForEvent('load'), button(other, 'Save for all visitors').click()]);
    await panel(other).getByText('In force for all visitors').first().waitFor();
  };
  await hide('.wp-block-post-title');
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  await admin.getByText('Settings saved').waitFor();
  assert.equal(
    await field('Corrections').inputValue(),
    '<wcc-capabilities exclude="h1.wp-block-post-title"></wcc-capabilities>',
  );

  await hide('.wp-block-site-title a');
  await field('Corrections').fill('');
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  assert.match(await admin.locator('.settings-error').innerText(), /Others were saved after you opened.*site-title/);
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  await admin.getByText('Settings saved').waitFor();
  await other.close();
});

it('has Inspect on a phone', async () => {
  const phone = await signedInAs('admin', { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true });
  await phone.goto(app.url);
  await phone.locator('#wp-admin-bar-wcc-inspect a').tap();
  await button(phone, 'Agent tools').tap();
  await phone.locator('wcc-inspector summary', { hasText: 'search' }).first().waitFor();
  await phone.close();
});

it('tells an agent that its comment was refused, and takes it back', async () => {
  await save({
    Corrections:
      '<wcc-capabilities><wcc-tool for="#commentform" name="comment" mode="confirm"></wcc-tool></wcc-capabilities>',
  });
  const comments = () => app.sql('select count(*) from wp_comments');
  const before = comments();
  const agent = await visitor(linkTo('Olive Basket'));
  answerDialogs(visitorsPage, () => true);
  const { submission, text } = await agent.finish('comment', { comment: 'Hello', name: 'A visitor', email: 'a@b' });
  assert.match(text, /valid email address/);
  assert.notEqual(submission.status, 'succeeded');
  assert.equal(comments(), before);
  assert.match((await agent.finish('navigate', { to: 'back' })).text, /Olive Basket/);
});

it('takes the file from wcc learn, and approves by its own manifest', async () => {
  const learned = {
    formatVersion: 1,
    entries: [],
    listings: [{ name: 'find_posts', address: '/', properties: [{ name: 'query', type: 'query', param: 's' }] }],
  };
  await admin.goto(SETTINGS);
  // As a Windows shell saves it.
  const buffer = Buffer.from(`\ufeff${JSON.stringify(learned)}`, 'utf16le');
  await admin
    .locator('[data-fills=wcc-learned]')
    .setInputFiles({ name: 'learned.json', mimeType: 'text/plain', buffer });
  await until(() => field('Learnt file').inputValue());
  await field('Approved tools only').check();
  await admin.getByRole('button', { name: 'Save Changes' }).click();
  await admin.getByText('Settings saved').waitFor();
  assert.match(
    (await status())[2],
    /search .*read_results read_page describe_page .*find_posts[^]*comment: The manifest does not approve/,
  );

  const agent = await visitor(linkTo('Olive Basket'));
  assert.equal((await agent.tools()).comment, undefined);
  assert.deepEqual(titles(await agent.call('find_posts', { query: 'amber teapot' })), ['Amber Teapot']);
  assert.deepEqual(titles(await agent.call('read_results', { query: 'amber' })), ['Amber Teapot']);
  await (await visitor(linkTo('Stockists'))).tools('search_site');
  await save({ Corrections: '', 'Learnt file': '', 'Approved tools only': false });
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
  assert.deepEqual(tagsIn(await (await admin.request.get(app.url)).text()), []);
  assert.deepEqual(await manifestAt(await advertised()), JSON.parse(/"(\{"formatVersion.*\})";s:13/.exec(stored)[1]));
  const agent = await visitor('/?s=nothing');
  assert.equal((await agent.tools('search')).navigate, undefined);
  assert.equal(titles(await agent.call('search', { query: 'cobalt lantern' }))[0], 'Cobalt Lantern');
  assert.equal(titles(await agent.call('read_results'))[0], 'Cobalt Lantern');
  assert.match(await save({}), /Settings saved/);
  assert.deepEqual(tagsIn(await sourceOf('/')), tagsIn(source));
});

it('serves the manifest, searches and hides a page from a subfolder', async (t) => {
  await save({
    Manifest: '',
    'Approved tools only': false,
    'Staff rota': true,
    'Paths to exclude': '',
    Corrections: '',
  });
  const moveTo = (url) => app.php(`update_option('home', '${url}');`);
  t.after(() => (moveTo(app.url), setPermalinks('')));
  moveTo(`${app.url}/blog`);
  setPermalinks('/%postname%/');
  assert.equal(await advertised('/blog/'), `${app.url}/blog/?wcc-manifest=1`);
  assert.ok((await manifestAt(await advertised('/blog/'))).tools);
  const agent = await visitor('/blog/');
  assert.ok(titles(await agent.call('search', { query: 'lantern' })).includes('Olive Lantern'));
  assert.match(visitorsPage.url(), /\/blog\/\?s=lantern/);
  assert.doesNotMatch(agent.said.join(), /Staff rota/);
});

it('has raised no PHP notice, and leaves nothing when it is deleted', async () => {
  await admin.goto(`${app.url}/wp-admin/plugins.php`);
  await admin.getByRole('link', { name: 'Deactivate WCC Capabilities' }).click();
  answerDialogs(admin, () => true);
  await admin.getByRole('link', { name: 'Delete WCC Capabilities' }).click();
  await admin.getByText('was successfully deleted').first().waitFor();
  assert.equal(app.sql("select option_name from wp_options where option_name like '%wcc%'"), '');
  assert.ok(!existsSync(join(app.folder, 'site/wp-content/plugins/wcc-capabilities')));
  const log = readFileSync(join(app.folder, 'debug.log'), { encoding: 'utf8', flag: 'a+' });
  assert.deepEqual(log.match(/.*(wcc-capabilities|incorrectly).*/g), null);
});
