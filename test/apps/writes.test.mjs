// Signed in to applications that can lose data, with the database as the witness.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launch } from '../support/browser.mjs';
import { failure } from '../support/markup.mjs';
import { answerDialogs } from '../support/scene.mjs';
import { openApp, startApp } from './support/apps.mjs';

const browser = await launch();
after(() => browser.close());

const ADMINS = {
  django: {
    path: '/admin/shop/product/',
    tables: ['shop_product', 'django_admin_log', 'auth_user', 'django_session'],
    bulk: ['.action-select', 'select[name=action]', 'delete_selected'],
  },
  wordpress: {
    path: '/wp-admin/edit.php',
    tables: ['wp_posts', 'wp_postmeta', 'wp_terms', 'wp_comments', 'wp_users'],
    bulk: ['#the-list [name="post[]"]', '#bulk-action-selector-top', 'trash'],
  },
};

async function readAll(agent, tool, input, itemsOf) {
  const items = [];
  for (let offset = 0; offset !== undefined;) {
    const answer = await agent.call(tool, { ...input, offset, maxChars: 12000 });
    items.push(...itemsOf(answer));
    offset = answer.nextOffset ?? answer.results?.nextOffset;
  }
  return items;
}

/** Every call that the page's tools offer: each link, each result, each choice and each move. */
async function everyCall(agent) {
  const tools = await agent.tools();
  const links = await readAll(agent, 'describe_page', { section: 'links' }, (answer) => answer.links);
  const results = await readAll(agent, 'read_results', {}, (answer) => answer.results.items);
  const choices = Object.values(tools)
    .filter(({ name }) => /^(search|filter)/.test(name))
    .flatMap(({ name, inputSchema: { properties } }) =>
      Object.entries(properties).flatMap(([key, schema]) =>
        (schema.enum ?? [{ boolean: true, array: schema.items?.enum }[schema.type] ?? 'amber']).map((value) => [
          name,
          { ...(properties.query && { query: 'a' }), [key]: value },
        ]),
      ),
    );
  return [
    ...choices,
    ...['next', 'last', '3'].map((page) => ['go_to_page', { page }]),
    ...results.map(({ position }) => ['open_result', { position }]),
    ...[...new Set(links.map(({ url }) => url))].map((to) => ['navigate', { to }]),
  ];
}

for (const [name, { path, tables, bulk }] of Object.entries(ADMINS)) {
  describe(`signed in to ${name}`, () => {
    let app;
    before(async () => (app = await startApp(name)));
    after(() => app.stop());
    const dump = () => tables.map((table) => app.sql(`select * from ${table}`)).join();

    for (const isHalfChosen of [false, true]) {
      it(`every offered call changes nothing${isHalfChosen ? ', with a bulk action half chosen' : ''}`, async (t) => {
        const { agent, page, context } = await openApp(browser, app, path, { isSignedIn: true });
        t.after(() => context.close());
        const before = dump();
        // The second time round, one result and one link stand for the rest: they do not touch the form.
        const calls = (await everyCall(agent)).filter(
          ([tool], index, all) => !isHalfChosen || !/^(navigate|open)/.test(tool) || all[index - 1][0] !== tool,
        );
        const outcomes = {};
        for (const [tool, input] of calls) {
          await page.goto(app.url + path);
          if (isHalfChosen) {
            await page.locator(bulk[0]).first().check();
            await page.locator(bulk[1]).selectOption(bulk[2]);
          }
          const { status, error } = await agent.finish(tool, input);
          outcomes[error?.code ?? status] = (outcomes[error?.code ?? status] ?? 0) + 1;
          if (error && error.code !== 'unsaved_input')
            t.diagnostic(`${tool} ${JSON.stringify(input)}: ${error.message}`);
          assert.ok(dump() === before, `${tool} ${JSON.stringify(input)} changed the database`);
        }
        t.diagnostic(`${calls.length} calls: ${JSON.stringify(outcomes)}`);
        assert.ok(outcomes.succeeded > 2);
      });
    }

    if (name === 'wordpress') {
      it("never tells a protected post's password", async (t) => {
        app.sql("update wp_posts set post_password = 'zzsecret' where post_title like '%Teapot'");
        const { agent, context } = await openApp(browser, app, path, { isSignedIn: true });
        t.after(() => context.close());
        assert.match(JSON.stringify(await agent.finish('search', { query: 'teapot' })), /Password protected/);
        for (const reader of ['read_results', 'read_page']) await agent.call(reader, { maxChars: 12000 });
        assert.doesNotMatch(agent.said.join(), /zzsecret/);
      });
    } else {
      it('an opted-in edit changes exactly one row, and nothing when it is dismissed', async (t) => {
        const markup =
          '<wcc-capabilities><wcc-tool for="#product_form" name="edit_product" mode="confirm"></wcc-tool></wcc-capabilities>';
        const { agent, page, context } = await openApp(browser, app, `${path}6/change/`, { isSignedIn: true, markup });
        t.after(() => context.close());
        const rows = () => app.sql('select * from shop_product order by id').split('\n');
        const [before, replies] = [rows(), [false, true, true]];
        answerDialogs(page, () => replies.shift());

        assert.equal((await agent.call('edit_product', { price: 12.5 })).status, 'declined');
        assert.deepEqual(rows(), before);
        const { submission } = await agent.finish('edit_product', { released: 'soon' });
        assert.equal(failure(submission), 'failed invalid_input');
        assert.deepEqual(rows(), before);
        await page.goto(`${app.url}${path}6/change/`);
        assert.equal((await agent.finish('edit_product', { price: 12.5 })).submission.status, 'succeeded');
        assert.deepEqual(rows(), before.with(5, before[5].replace(/\d+\.\d+/, '12.5')));
      });
    }
  });
}
