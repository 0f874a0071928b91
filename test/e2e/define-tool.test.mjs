import assert from 'node:assert/strict';
import { it } from 'node:test';
import { defineTool } from 'wcc-capabilities';
import { z } from 'zod';
import { until } from '../support/browser.mjs';
import { APP, bundle } from '../support/bundle.mjs';
import { failure } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const app = await bundle(`
  import { defineTool, start } from 'wcc-capabilities';
  import { z } from 'zod';
  import { z as z3 } from 'zod3';
  const wcc = (window.wcc = start());
  window.saved = [];
  window.route = new AbortController();
  const add = (name, sideEffect, execute, input) => wcc.register(defineTool({ name, description: 'Do ' + name, sideEffect, input, execute }), { signal: route.signal });
  for (const [name, zod] of [['four', z], ['three', z3]]) {
    add(name, 'none', ({ size, count }) => ({ size, count }), zod.object({ size: zod.enum(['S', 'L']), count: zod.number().max(5).default(1) }));
  }
  add('save', 'persistent', ({ text }) => saved.push(text), z.object({ text: z.string() }));
  add('silent', 'local', () => {});
  add('broken', 'none', () => { throw new Error('Out of paper') });
  add('broken_write', 'persistent', () => { throw new Error('Timed out') });
  add('long', 'none', () => Array.from({ length: 500 }, (_, id) => ({ id })));
`);
const openApp = (t) => visit(t, { '/': html(APP, { head: '' }), '/app.js': app });

suite('defineTool', () => {
  for (const name of ['four', 'three']) {
    it(`derives the schema from Zod ${name}, and validates`, async (t) => {
      const { agent } = await openApp(t);
      assert.deepEqual((await agent.tools(name))[name].inputSchema.properties.size, {
        type: 'string',
        enum: ['S', 'L'],
      });
      assert.deepEqual(await agent.call(name, { size: 'S' }), { status: 'succeeded', data: { size: 'S', count: 1 } });
      const { error } = await agent.call(name, { size: 'M' });
      assert.deepEqual([error.code, error.field, error.allowed], ['invalid_input', 'size', ['S', 'L']]);
      assert.equal((await agent.call(name, { size: 'S', approved: true })).error.field, 'approved');
    });
  }

  it('asks before a write, and keeps its text out of the record', async (t) => {
    const { agent, page } = await openApp(t);
    const replies = [false, true];
    const dialogs = answerDialogs(page, () => replies.shift());
    assert.equal((await agent.call('save', { text: 'First' })).status, 'declined');
    assert.equal((await agent.call('save', { text: 'Second' })).status, 'succeeded');
    assert.match(dialogs[1], /Do save\n\ntext: "Second"/);
    assert.deepEqual(await page.evaluate(() => window.saved), ['Second']);
    await page.reload();
    const runs = await until(() => page.evaluate(() => window.wcc.runs));
    assert.deepEqual(
      runs.map(({ status, input }) => [status, input.text]),
      [
        ['declined', '[omitted]'],
        ['succeeded', '[omitted]'],
      ],
    );
  });

  it('turns a throw, nothing and too much into clear answers', async (t) => {
    const { agent, page } = await openApp(t);
    answerDialogs(page, () => true);
    assert.match((await agent.call('silent')).message, /returned nothing/);
    assert.match((await agent.call('broken')).error.message, /Out of paper/);
    assert.equal(failure(await agent.call('broken_write')), 'failed outcome_unknown');
    const long = await agent.call('long');
    assert.ok(long.shortened && long.data.length > 50 && JSON.stringify(long).length <= 1500);
  });

  it('ends a tool with its signal, and all of them with stop()', async (t) => {
    const { agent, page } = await openApp(t);
    await agent.tools('save');
    await page.evaluate(() => window.route.abort());
    await until(async () => (await agent.list()).length === 3);
    await page.evaluate(() => window.wcc.stop());
    await until(async () => (await agent.list()).length === 0);
  });

  it('keeps the last 50 runs', async (t) => {
    const { agent, page } = await openApp(t);
    for (let count = 0; count < 52; count++) await agent.send('silent');
    assert.equal(await page.evaluate(() => window.wcc.runs.length), 50);
  });

  it('rejects a critical tool or a bad schema, also on a server', () => {
    const tool = { name: 'pay', description: 'Pay', execute() {} };
    assert.throws(
      () => defineTool({ ...tool, sideEffect: 'destructive_or_financial' }),
      /application's own confirmation/,
    );
    assert.throws(() => defineTool({ ...tool, sideEffect: 'none', input: z.string() }), /Zod object schema/);
  });
});
