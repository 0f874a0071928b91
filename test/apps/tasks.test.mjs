import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { openApp, startApp } from './support/apps.mjs';
import { APPS, factsOf, runStep, TASKS } from './support/tasks.mjs';

const browser = await launch();
after(() => browser.close());

for (const [name, env] of [...APPS.map((app) => [app]), ['mkdocs', { INSTANT: '1' }]]) {
  describe(`${name}${env ? ', with in-place links' : ''}`, () => {
    let app;
    before(async () => (app = await startApp(name, env)));
    after(() => app.stop());

    for (const { path, isSignedIn, steps } of TASKS.filter((task) => task.app === name)) {
      it(steps.map(([tool, input]) => `${tool} ${Object.values(input)}`).join(', then '), async (t) => {
        const { agent, context } = await openApp(browser, app, path, { isSignedIn });
        t.after(() => context.close());
        for (const step of steps) {
          const calls = await runStep(agent, step);
          const { answer } = calls.at(-1);
          assert.deepEqual(factsOf(answer, step[2]), step[2], JSON.stringify(answer));
          // Nothing is read ahead for a signed-in visitor.
          if (!step[2].byScript) assert.equal(calls.length, isSignedIn ? 2 : 1);
          // What was read ahead is what the live page shows.
          const live = answer.results && (await agent.call('read_results')).results.items;
          if (live) assert.deepEqual(answer.results.items, live.slice(0, answer.results.items.length));
        }
      });
    }
  });
}
