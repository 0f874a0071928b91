import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:http';
import { after, it } from 'node:test';
import sirv from 'sirv';
import { until } from '../support/browser.mjs';
import { titles } from '../support/markup.mjs';
import { answerDialogs, open, suite } from '../support/scene.mjs';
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
