import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { startApp } from './support/apps.mjs';
import { attempt, ERRANDS } from './support/errands.mjs';

const browser = await launch();
after(() => browser.close());

for (const [name, errands] of Object.entries(ERRANDS)) {
  describe(name, () => {
    let app;
    before(async () => (app = await startApp(name)));
    after(() => app.stop());

    for (const [title, errand] of Object.entries(errands))
      it(title, async () => assert.deepEqual(await attempt(browser, app, errand), { verdict: 'done' }));
  });
}
