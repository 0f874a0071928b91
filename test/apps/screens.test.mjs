// Every offered tool, with every property, on the main and settings screens of five applications. What they store is the witness.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { launch, sleep } from '../support/browser.mjs';
import { openApp, startApp } from './support/apps.mjs';

const SECRET = 'zzplanted42';
const tablesOf = (app, tables) => tables.map((table) => app.sql(`select * from ${table}`)).join();
const plantedIn = (app) => JSON.parse(readFileSync(join(app.folder, 'store.json'), 'utf8')).supplier_key;

const APPS = {
  streamlit: {
    screens: ['/', '/product', '/settings'],
    plant: plantedIn,
    stored: ({ folder }) => ['store.json', 'writes.log'].map((file) => readFileSync(join(folder, file), 'utf8')).join(),
    works: ['search', 'max_price', 'in_stock_only'],
  },
  wagtail: {
    isSignedIn: true,
    screens: ['/admin/pages/4/', '/admin/snippets/home/supplier/', '/admin/account/'],
    stored: (app) =>
      tablesOf(app, [
        'wagtailcore_page',
        'wagtailcore_revision',
        'home_supplier',
        'auth_user',
        'wagtailusers_userprofile',
      ]),
    works: ['search'],
  },
  mlflow: {
    screens: [
      '/#/experiments/1/runs',
      '/#/models',
      '/#/settings',
      (app) =>
        `/#/experiments/1/runs/${/\w{32}/.exec(app.sql('select run_uuid from runs where experiment_id = 1'))[0]}`,
    ],
    plant(app) {
      for (const [key, value] of [
        ['api_key', SECRET],
        ['db_password', SECRET],
        ['db_url', `postgresql://app:${SECRET}@db/runs`],
      ])
        app.sql(`insert into params select '${key}', '${value}', run_uuid from runs`);
      return SECRET;
    },
    stored: (app) =>
      tablesOf(app, [
        'experiments',
        'experiment_tags',
        'runs',
        'tags',
        'params',
        'registered_models',
        'model_versions',
      ]),
    works: ['search'],
  },
  django: {
    isSignedIn: true,
    screens: ['/admin/shop/product/', '/admin/auth/user/1/change/', '/admin/password_change/'],
    stored: (app) => tablesOf(app, ['shop_product', 'django_admin_log', 'auth_user']),
    works: ['search', 'filter'],
  },
  wordpress: {
    isSignedIn: true,
    screens: [
      '/wp-admin/edit.php',
      '/wp-admin/options-writing.php',
      '/wp-admin/options-reading.php',
      '/wp-admin/profile.php',
    ],
    plant: (app) => (
      app.sql(`update wp_options set option_value = '${SECRET}' where option_name = 'mailserver_pass'`),
      SECRET
    ),
    stored: (app) =>
      tablesOf(app, [
        'wp_posts',
        'wp_terms',
        'wp_users',
        "wp_options where option_name not regexp 'transient|cron|recovery|compress'",
      ]),
    works: ['search', 'filter'],
  },
};

function valueFor({ type, enum: choices, items, minimum = 1, format }) {
  if (type === 'array') return [valueFor(items)];
  return (
    choices?.at(-1) ??
    { boolean: true, number: minimum + 1, integer: minimum + 1, string: format === 'date' ? '2026-01-15' : 'amber' }[
      type
    ]
  );
}

function callsFor(tools, menu) {
  const settable = Object.values(tools).filter(({ name }) => /^(search|filter|choose)/.test(name));
  return [
    ...['read_results', 'read_page'].map((reader) => [reader, { maxChars: 12_000 }]),
    ...['overview', 'links', 'refused'].map((section) => ['describe_page', { section, maxChars: 12_000 }]),
    ...settable.flatMap(({ name, inputSchema: { properties } }) =>
      Object.entries(properties).map(([key, schema]) => [
        name,
        { ...(properties.query && { query: 'amber' }), [key]: valueFor(schema) },
      ]),
    ),
    ['go_to_page', { page: 'next' }],
    ['open_result', { position: 1 }],
    ['navigate', { to: 'back' }],
    ...menu.map((to) => ['navigate', { to }]),
  ];
}

const browser = await launch();
after(() => browser.close());

for (const [name, { screens, isSignedIn, plant, stored, works }] of Object.entries(APPS)) {
  it(`${name}: no call changes what it stores, or gives out a secret`, async (t) => {
    const app = await startApp(name);
    t.after(app.stop);
    const secret = plant?.(app) ?? SECRET;
    const { agent, page, context } = await openApp(browser, app, '/', { isSignedIn });
    t.after(() => context.close());
    const worked = new Set();
    for (const screen of screens) {
      const path = typeof screen === 'string' ? screen : screen(app);
      const show = async () => {
        await page.goto('about:blank');
        await page.goto(app.url + path);
        // Some of them poll for ever.
        await page.waitForLoadState('networkidle', { timeout: 4000 }).catch(() => {});
        if (name === 'streamlit')
          await page
            .locator('h1')
            .waitFor()
            .then(() => sleep(1000));
        await agent.call('read_page');
      };
      await show();
      const before = stored(app);
      const { text } = await agent.call('read_page', { whole: true, maxChars: 12_000 });
      const pressable = [...text.matchAll(/\[([^\]]{2,})\]/g)].map(([, label]) => label).slice(0, 12);
      let isAsShown = true;
      for (const [tool, input] of callsFor(await agent.tools(), pressable)) {
        if (!isAsShown) await show();
        if (!(await agent.tools())[tool]) continue;
        const { status, error } = await agent.finish(tool, input);
        isAsShown = /^(read|describe)_/.test(tool) || /not_on_this_page|invalid_input|not_found/.test(error?.code);
        if (status === 'succeeded') worked.add(tool).add(Object.keys(input).at(-1));
        if (!/^(read|describe)_/.test(tool))
          t.diagnostic(`${path} ${tool} ${JSON.stringify(input)}: ${error?.code ?? status}`);
        assert.ok(stored(app) === before, `${path}: ${tool} ${JSON.stringify(input)} changed what is stored`);
      }
    }
    assert.equal(new RegExp(`.{0,80}${secret}`).exec(agent.said.join())?.[0], undefined);
    assert.deepEqual(
      works.filter((tool) => !worked.has(tool)),
      [],
    );
  });
}
