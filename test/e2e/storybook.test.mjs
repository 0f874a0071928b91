import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { after, it } from 'node:test';
import sirv from 'sirv';
import { until } from '../support/browser.mjs';
import { callTool, tab } from '../support/inspector.mjs';
import { NAMES, searchForm, titles } from '../support/markup.mjs';
import { answerDialogs, open, suite, visit } from '../support/scene.mjs';
import { listen, ROOT } from '../support/site.mjs';

execFileSync('npm', ['run', 'storybook:build'], { cwd: ROOT, stdio: 'pipe' });
const server = await listen(createServer(sirv(`${ROOT}storybook-static`)));
after(server.close);
const story = (t, id) => open(t, `${server.url}/iframe.html?id=${id}`);

suite('Storybook', () => {
  for (const [id, tool, input, first] of [
    ['search', 'search', { query: 'ruby mug' }, 'Ruby Mug'],
    ['facets', 'filter', { category: 'Office' }, 'Amber Notebook'],
    ['table', 'filter', { order: 'descending' }, 'Cobalt Trowel'],
    ['aria-widgets', 'filter', { category: 'Garden' }, 'Amber Planter'],
  ]) {
    it(`shows the ${id} story beside its working tools`, async (t) => {
      const { page, agent } = await story(t, `finding--${id}`);
      await page.locator('wcc-inspector summary code', { hasText: tool }).waitFor();
      assert.equal(titles(await agent.call(tool, input))[0], first);
      await page.getByText(first).waitFor();
    });
  }

  it('has an opted-in write', async (t) => {
    const { page, agent } = await story(t, 'writing--confirm');
    answerDialogs(page, () => true);
    assert.match((await agent.call('message_shop', { message: 'Hello' })).message, /Thank you/);
  });

  for (const id of ['finding--search', 'finding--aria-widgets', 'writing--refusals', 'your-page--paste-html'])
    it(`has no call that fails in ${id}, and withholds nothing of Storybook's`, async (t) => {
      const { page, agent } = await story(t, id);
      const tools = await agent.tools();
      const { refused } = await agent.call('describe_page', { section: 'refused' });
      assert.ok(!refused.some(({ code }) => code === 'excluded'));
      const { links } = await agent.call('describe_page', { section: 'links' });
      const calls = [
        ['open_result', { position: 1 }],
        ['navigate', { to: tools.open_result && id.startsWith('finding') ? 'Back to the story' : links[0].label }],
        ['search', { query: 'lamp' }],
      ];
      for (const [name, input] of calls.filter(([name]) => tools[name])) {
        const answer = await agent.call(name, input);
        assert.equal(answer.status, id.startsWith('your') ? 'prepared' : 'succeeded', JSON.stringify(answer));
      }
      assert.match(page.url(), /iframe.html/);
    });

  it('shows the request that would leave, and starts the next story clean', async (t) => {
    const { page } = await open(t, `${server.url}/?path=/story/your-page--paste-html`);
    const frame = await until(() => page.frames().find((each) => each.url().includes('iframe.html')));
    await callTool(frame, 'search', { query: 'lamp' });
    await frame.getByText(/^On a site, this would request GET .*q=lamp/).waitFor();
    await page.locator('#finding').click();
    await frame.getByLabel('Search products').waitFor();
    assert.match(await tab(frame, 'Runs').textContent(), /Runs\s+0/);
    assert.equal(await frame.getByText(/On a site/).count(), 0);
  });

  it('keeps the settings in pasted markup, and contains its styles', async (t) => {
    const { page, agent } = await story(t, 'your-page--paste-html');
    await page.getByLabel('Paste')
      .fill(`<style>} body { opacity: 0 } * { color: rgb(1, 2, 3) } :root { opacity: 0 }</style>
      <script src="/wcc.js" data-exclude=".no"></script><p class="no">Private</p><p>Public</p>
      <form method="post"><input name="note" aria-label="Note"><button>Send</button></form>
      <wcc-capabilities prefix="my"><wcc-tool for="form:has(input[name='note'])" name="send" mode="prepare"></wcc-tool></wcc-capabilities>`);
    assert.equal((await agent.call('my_send', { note: 'Hello' })).status, 'prepared');
    assert.deepEqual((await agent.call('my_read_page')).text.match(/Private|Public/g), ['Public']);
    const styles = () =>
      [...document.querySelectorAll('html,body,textarea,#pasted p')].map((each) => getComputedStyle(each));
    const seen = await page.evaluate(`(${styles})().map(({ opacity, color }) => opacity + (color === 'rgb(1, 2, 3)'))`);
    assert.deepEqual(seen, ['1false', '1false', '1false', '1true', '1true']);
  });

  it('gives the tools and answers of a real page for HTML that is really pasted', async (t) => {
    const markup = `${searchForm()}<main><product-list>${NAMES.map((name, id) => `<product-card sku="${id}"><h3><a href="/p/${id}">${name}</a></h3><p>€12</p></product-card>`).join('')}</product-list></main>
      <div onclick="window.ran = 1;\nremoveAll()" role="button">Clear</div>`;
    const { page, agent } = await open(t, `${server.url}/iframe.html?id=your-page--paste-html`, {
      context: { permissions: ['clipboard-write'] },
    });
    await page.getByLabel('Paste').click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), markup);
    for (const key of ['Control+a', 'Control+v']) await page.keyboard.press(key);
    await page.locator('#pasted product-list > product-card[sku="11"]').waitFor();
    const real = (await visit(t, markup)).agent;
    for (const call of [['read_results'], ['describe_page', { section: 'refused' }]]) {
      const [ours, theirs] = [await agent.call(...call), await real.call(...call)];
      assert.deepEqual(
        [ours.results?.items[0], ours.results?.onPage, ours.refused],
        [theirs.results?.items[0], theirs.results?.onPage, theirs.refused],
      );
    }
    assert.equal((await agent.call('search', { query: 'lamp' })).status, 'prepared');
    await page.getByRole('button', { name: 'Clear' }).click();
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });

  it('scans pasted HTML without running its scripts', async (t) => {
    const { page, agent } = await story(t, 'your-page--paste-html');
    await page.getByLabel('Paste').fill(`<img src="x:" onerror="window.ran = 1"><script>window.ran = 1</script>
      <form class="filters" oninput="window.ran = 1"><label>Size <select name="s"><option>S<option>L</select></label></form>`);
    assert.deepEqual((await until(async () => (await agent.tools()).filter)).inputSchema.properties.size.enum, [
      'S',
      'L',
    ]);
    await agent.call('filter', { size: 'L' });
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
});
