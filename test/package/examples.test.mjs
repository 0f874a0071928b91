import assert from 'node:assert/strict';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { titles } from '../support/markup.mjs';
import { answerDialogs, open } from '../support/scene.mjs';
import { installed, started } from './support.mjs';

it('React: a tool lasts as long as its route, under StrictMode', async (t) => {
  const { agent, page, logs } = await open(t, await started(t, installed('react')));
  answerDialogs(page, () => true);
  assert.deepEqual(titles(await agent.call('search', { query: 'house' })), ['Bleak House', 'The House of Mirth']);
  assert.match((await agent.call('open_result', { position: 1 })).text, /Bleak House/);
  assert.equal((await agent.call('rate_book', { stars: 4 })).status, 'succeeded');
  await page.getByText('Your rating: 4 of 5').waitFor();
  await agent.call('navigate', { to: 'All books' });
  await until(async () => !(await agent.tools()).rate_book);
  assert.deepEqual(
    logs.filter((line) => !line.includes('404')),
    [],
  );
});

it('Next.js: server-rendered, with no hydration warning', async (t) => {
  const { agent, page, logs } = await open(t, await started(t, installed('next')));
  assert.deepEqual(titles(await agent.finish('search', { query: 'path' })), ['Coast path', 'Old railway path']);
  assert.equal(await page.locator('main li').count(), 2);
  assert.deepEqual(logs, []);
});
