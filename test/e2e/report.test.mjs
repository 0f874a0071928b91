import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import { VIEWPORT } from '../../dist/lib/src/cli/browser.js';
import { commandSuite, folderOf, siteOf, wcc } from '../support/cli.mjs';
import { connect } from '../support/mcp.mjs';
import { cards, NAMES, searchForm } from '../support/markup.mjs';
import { open } from '../support/scene.mjs';
import { html, ROOT } from '../support/site.mjs';
import { trialToken } from '../support/trial-token.mjs';

const bare = (body) => html(body, { head: '' });
const findingIn = ({ findings }, id) => findings.find((finding) => finding.id === id);

commandSuite("an audit's verdicts", () => {
  it('fails a header that stops tools and a cut token, and passes a text page and a tool that says it writes', async (t) => {
    const own = `<script>document.modelContext.registerTool({ name: 'add_to_cart', description: 'Add', annotations: { readOnlyHint: false }, execute() {} })</script>`;
    const [keyed, unkeyed] = [
      await siteOf(t, {
        '/': html(`<main><h1>Post 1</h1><p>Some text.</p><a rel="next" href="/">Next post</a></main>${own}`, {
          settings: `data-origin-trial="${trialToken({}).slice(0, -24)}"`,
        }),
      }),
      await siteOf(t, { '/': bare(searchForm('')) }, { 'origin-agent-cluster': '?0' }),
    ];
    const statuses = ({ json }, ids) => ids.map((id) => findingIn(json, id).status);
    assert.deepEqual(
      statuses(await wcc(['audit', keyed.url, '--json']), [
        'trial-token-valid',
        'results-readable',
        'other-tools-declare-writes',
        'tools-permitted',
      ]),
      ['fail', 'not_applicable', 'pass', 'pass'],
    );
    assert.deepEqual(statuses(await wcc(['audit', unkeyed.url, '--json']), ['tools-permitted']), ['fail']);
  });

  it('gives prompts that work as written, valid SARIF and a summary', async (t) => {
    const links = ['a', 'b', 'c', 'd', 'e', 'f', 'api/v2/oauth2']
      .map((path) => `<a href="/${path}/delete">Drop</a>`)
      .join('');
    const filters = `<div class="filters">${['Red<option>Blue', 'Small<option>Large'].map((choices) => `<select><option>${choices}</select>`).join('')}</div>`;
    const folder = folderOf(t, {
      'my site/index.html': bare(
        `${filters}<main>${cards().replaceAll('href', 'title')}</main>${links}<form method="post" role="search"><input type="search" name="q" aria-label="x"><button>Search [a](b) @all</button></form>`,
      ),
    });
    const [site, sarif, summary] = ['my site', 'audit.sarif', 'summary.md'].map((name) => join(folder, name));
    const { json } = await wcc(['audit', site, '--json', '--sarif', sarif, '--summary', summary]);
    const { fixPrompt } = findingIn(json, 'links-only-read');
    assert.equal(fixPrompt.match(/on the page "\/"\n +<wcc-hint as="safe"/g).length, 7);
    assert.ok(fixPrompt.includes('/api/v2/oauth2/delete') && fixPrompt.includes(`npx wcc audit '${site}'`));

    const hints = findingIn(json, 'names-meaningful')
      .fixPrompt.match(/<wcc-hint.*/g)
      .map((hint, index) => hint.replace('NAME', ['colour', 'size'][index]));
    const mended = folderOf(t, { 'hints.html': `<wcc-capabilities>${hints.join('')}</wcc-capabilities>` });
    const again = (await wcc(['audit', site, '--json', '--markup', join(mended, 'hints.html')])).json;
    assert.deepEqual(
      [findingIn(again, 'names-meaningful').status, Object.keys(again.routes[0].tools[0].inputSchema.properties)],
      ['pass', ['colour', 'size', 'clear']],
    );

    const schema = JSON.parse(
      readFileSync(`${ROOT}node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json`),
    );
    const ajv = new Ajv({ schemaId: 'auto', validateSchema: false, format: 'full' });
    const log = JSON.parse(readFileSync(sarif));
    assert.ok(ajv.validate(schema, log), ajv.errorsText());
    assert.match(
      log.runs[0].results.at(-1).locations[0].physicalLocation.artifactLocation.uri,
      /my%20site\/index.html$/,
    );
    const markdown = readFileSync(summary, 'utf8');
    assert.ok(markdown.includes('@all') && !markdown.replace(/`.*?`/g, '').includes('@all'));
  });
});

commandSuite('the HTML report', () => {
  it('has the same picture whatever the secrets are, and none of an excluded part', async (t) => {
    const page = (secret, name) => `<style>body { font: 20px monospace } td { width: 300px }</style>
      <table><tr><th>Service<th>API key<tr><td>${name}<td>${secret}</table>
      <p>DB_PASSWORD=${secret}</p><dl><dt>Password<dd>${secret}</dl>
      <label>Access key <input value="${secret}"></label><p data-wcc="ignore" style="background:#00f">${secret}</p>`;
    const pictureOf = async (...texts) => {
      const folder = folderOf(t, { 'site/index.html': bare(page(...texts)) });
      await wcc(['audit', join(folder, 'site'), '--html', join(folder, 'report.html')]);
      return /data:image\/jpeg;base64,[^"]+/.exec(readFileSync(join(folder, 'report.html'), 'utf8'))[0];
    };
    const picture = await pictureOf('hunter2-4471', 'Mail');
    assert.ok(picture === (await pictureOf('zq8Wm-99xKa0', 'Mail')), 'A secret shows in the picture');
    assert.ok(picture !== (await pictureOf('hunter2-4471', 'Shop')), 'Other text does not show');
  });

  it('marks no part of a sticky header, and all the cards of a custom element', async (t) => {
    const items = NAMES.map(
      (name, id) =>
        `<div style="float:left;width:100%;height:150px"><h3><a href="/p/${id}">${name}</a></h3><p>€12</p></div>`,
    );
    const site = await siteOf(t, {
      '/': bare(`<body style="margin:0"><header style="position:sticky;top:0;height:100px;background:#fff">Shop</header>
        <div style="height:1500px"></div><main><product-list>${items.join('')}</product-list></main><hr style="clear:both">`),
    });
    const file = join(folderOf(t), 'report.html');
    await wcc(['audit', site.url, '--html', file, '--max-pages', '1']);
    const { page } = await open(t, pathToFileURL(file).href);
    const boxes = await page
      .locator('g.offered rect')
      .evaluateAll((all) => all.map((rect) => rect.getBBox()).map(({ y, height }) => [y, height]));
    assert.deepEqual(boxes, [[100, VIEWPORT.height - 100]]);
  });

  it('starts with a summary, puts each mark on what it names, and can be read by an MCP client', async (t) => {
    const link = (name, style) =>
      `<a href="/${name}/delete" style="display:inline-block;width:60px;height:30px;font-size:0;background:#00f;${style}">${name} it</a>`;
    const body = `<div style="width:2400px">${link('Erase')}${link('Remove')}</div>
      <div style="width:200px;overflow:hidden;white-space:nowrap">${link('Trash', 'margin-right:400px')}</div><p style="height:2600px">Text</p>
      <form method="post" style="background:#00f;width:200px;height:90px"><button style="margin:0">Send</button></form>`;
    const site = await siteOf(t, { '/': bare(body).replace('<html', '<html dir="rtl"') });
    const file = join(folderOf(t), 'report.html');
    await wcc(['audit', site.url, '--html', file]);
    const { page } = await open(t, pathToFileURL(file).href, {
      context: { permissions: ['clipboard-read', 'clipboard-write'] },
    });
    for (const name of ['agents would get', 'Withheld from them', 'Fix first'])
      assert.ok((await page.getByRole('heading', { name }).boundingBox()).y < 200);
    assert.doesNotMatch(await page.locator('main').innerText(), /not_get|changes_state/);

    const marks = await page.evaluate(async () => {
      const found = [];
      for (const shot of document.querySelectorAll('.shot')) {
        const image = Object.assign(new Image(), { src: shot.querySelector('img').src });
        await image.decode();
        const drawing = new OffscreenCanvas(image.width, image.height).getContext('2d');
        drawing.drawImage(image, 0, 0);
        for (const mark of shot.querySelectorAll('g.withheld')) {
          const { x, y, width, height } = mark.querySelector('rect').getBBox();
          const [red, , blue] = drawing.getImageData(x + width / 2, y + height / 2, 1, 1).data;
          const { cx, cy } = mark.querySelector('circle');
          const entry = document.querySelectorAll('figcaption li')[mark.querySelector('text').textContent - 1];
          found.push({
            name: entry.textContent.split(' ')[1],
            isOnIt: blue > 200 && red < 60,
            at: [cx.baseVal.value, cy.baseVal.value],
          });
        }
      }
      return found;
    });
    assert.deepEqual([...new Set(marks.map(({ name, isOnIt }) => isOnIt && name))].sort(), [
      'Erase',
      'Remove',
      'Send',
      'Trash',
    ]);
    assert.ok(Math.hypot(marks[0].at[0] - marks[1].at[0], marks[0].at[1] - marks[1].at[1]) >= 30);
    await page.locator('#links-only-read').getByRole('button', { name: 'Copy' }).click();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /npx wcc audit http/);

    const { run } = await connect(t, [file]);
    assert.equal((await run('get_audit_summary')).data.data.items[1].id, 'links-only-read');
  });
});
