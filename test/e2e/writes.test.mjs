import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, failure, LAMPS, NAMES, SIGN_IN, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { html, redirect, resultsPage } from '../support/site.mjs';

const optIn = (mode, selector = 'form', name = 'act') =>
  `<wcc-capabilities><wcc-tool for="${selector}" name="${name}" mode="${mode}" description="Send a note"></wcc-tool></wcc-capabilities>`;
const note = (attributes = '', more = '', button = 'Send') => `<form method="post" action="/notes" ${attributes}>
  <input type="hidden" name="csrf" value="t0ken"><label>Note <textarea name="note" required maxlength="300"></textarea></label>
  ${more}<button>${button}</button></form>`;
const SAVED = { '/notes': redirect('/done', 303), '/done': html('<p role="status">Note saved</p>') };
const HELLO = { note: 'Hello' };

async function confirming(t, body, accepts, routes, options) {
  const scene = await visit(t, { '/': html(body), ...SAVED, ...routes }, options);
  return {
    ...scene,
    dialogs: answerDialogs(scene.page, accepts),
    noteValue: () => scene.page.getByLabel('Note').inputValue(),
  };
}

suite('<wcc-tool>', () => {
  it('is sent once, even if its button submits it twice', async (t) => {
    const form = note(`onsubmit="fetch('/api', { method: 'POST' }); return false"`).replace(
      '<button',
      '<button onclick="this.form.requestSubmit()"',
    );
    const { agent, site } = await confirming(t, form + optIn('confirm'), () => true, { '/api': 'Saved' });
    await agent.call('act', HELLO);
    assert.deepEqual(site.writes(), ['POST /api']);
  });

  it('derives the schema, without hidden fields, honeypots or the CAPTCHA', async (t) => {
    const more = `<label>Code <input name="code" pattern="[A-Z]{3}"></label><label>Copies <input type="number" name="n" min="1" max="3"></label>
      <input name="url" style="position:absolute;left:-9999px"><label>CAPTCHA <input name="captcha"></label>`;
    const { agent } = await visit(t, note('', more) + optIn('confirm'));
    const { inputSchema, annotations } = (await agent.tools('act')).act;
    assert.deepEqual(inputSchema, {
      type: 'object',
      properties: {
        note: { type: 'string', maxLength: 300 },
        code: { type: 'string', pattern: '^(?:[A-Z]{3})$' },
        copies: { type: 'integer', minimum: 1, maximum: 3 },
      },
      required: ['note'],
      additionalProperties: false,
    });
    assert.equal(annotations.consequentialHint, true);
  });

  it('takes effect at once when it is added, changed or removed', async (t) => {
    const { agent, page } = await visit(t, `${note()}<wcc-capabilities></wcc-capabilities>`);
    const has = async (name) => name in (await agent.tools());
    assert.equal(await has('one'), false);
    await page.evaluate(
      () =>
        (document.querySelector('wcc-capabilities').innerHTML =
          '<wcc-tool for="form" name="one" mode="prepare"></wcc-tool>'),
    );
    await until(() => has('one'));
    await page.evaluate(() => document.querySelector('wcc-tool').setAttribute('name', 'two'));
    await until(async () => (await has('two')) && !(await has('one')));
    await page.evaluate(() => document.querySelector('wcc-tool').remove());
    await until(async () => !(await has('two')));
  });

  for (const [name, body, fix] of [
    ['a for that matches nothing', note() + optIn('confirm', '#none'), /matches nothing/],
    ['an invalid name', note() + optIn('confirm', 'form', 'two words'), /Set name to/],
    ['an invalid mode', note() + optIn('submit'), /Set mode to one of/],
    [
      'a place outside <wcc-capabilities>',
      `${note()}<wcc-tool for="form" name="act" mode="confirm"></wcc-tool>`,
      /Put it inside/,
    ],
    ['confirm on a critical form', note('', '', 'Buy now') + optIn('confirm'), /mode="prepare"/],
    ['confirm on a form that moves money', note('', '', 'Transfer') + optIn('confirm'), /mode="prepare"/],
    ['a sign-in form', SIGN_IN + optIn('prepare'), /never tools/],
    [
      'a form that only its heading shows to be for recovery',
      `<h1>Forgot your password?</h1><p></p><div>${note('', '<input type="email">')}</div>${optIn('prepare')}`,
      /never tools/,
    ],
    [
      'a second factor',
      note('', '<input aria-label="Code from your authenticator">') + optIn('prepare'),
      /never tools/,
    ],
    ['a part of a sign-in form', SIGN_IN + optIn('prepare', 'label:first-child'), /never tools/],
    ['a payment form', note('', '<input autocomplete="cc-number">') + optIn('prepare'), /never tools/],
  ]) {
    it(`registers nothing, and tells the owner, for ${name}`, async (t) => {
      const { agent, logs } = await visit(t, body);
      assert.deepEqual(Object.keys(await agent.tools()).sort(), [
        'describe_page',
        'go_to_page',
        'open_result',
        'read_page',
        'read_results',
      ]);
      assert.match(logs.join(), fix);
    });
  }

  it('corrects a search that the scan has missed', async (t) => {
    const form = '<form action="/z"><input name="z" aria-label="Zed"><button>OK</button></form>';
    const { agent } = await visit(t, {
      '/': html(form + optIn('search', 'form', 'find_lamps')),
      '/z': ({ query }) => resultsPage({ query: new URLSearchParams({ q: query.get('z') }) }),
    });
    assert.deepEqual(titles(await agent.call('find_lamps', { query: 'lamp' })), LAMPS);
  });
});

suite('prepare', () => {
  it('fills in and scrolls to the button, and never submits', async (t) => {
    const { agent, page, site } = await visit(
      t,
      `<div style="height:3000px"></div>${note('', '', 'Buy now')}${optIn('prepare')}`,
    );
    assert.equal((await agent.call('act', HELLO)).status, 'prepared');
    assert.equal(await page.getByLabel('Note').inputValue(), 'Hello');
    assert.ok((await page.evaluate(() => scrollY)) > 2000);
    assert.deepEqual(site.writes(), []);
  });

  it('does not let a form submit itself on a change', async (t) => {
    const { agent, site } = await visit(t, note('onchange="this.submit()"') + optIn('prepare'));
    assert.equal(failure(await agent.call('act', HELLO)), 'refused withheld');
    await sleep(300);
    assert.deepEqual(site.writes(), []);
  });

  it('does not overwrite what the visitor typed', async (t) => {
    const { agent, page } = await visit(t, note() + optIn('prepare'));
    await agent.tools('act');
    await page.getByLabel('Note').fill('Mine');
    assert.equal(failure(await agent.call('act', HELLO)), 'refused unsaved_input');
    assert.equal(await page.getByLabel('Note').inputValue(), 'Mine');
  });
});

suite('confirm', () => {
  for (const native of [true, false]) {
    it(`shows the values, submits once, and the next read tells the outcome (${native ? 'native' : 'polyfill'})`, async (t) => {
      const { agent, site, dialogs, page } = await confirming(t, note() + optIn('confirm'), () => true, {}, { native });
      const { submission } = await agent.finish('act', HELLO);
      assert.deepEqual(dialogs, [
        'An agent asks to: Send a note (Send)\nSends to: POST /notes\n\nNote: "Hello"\n\nPress OK to allow it.',
      ]);
      assert.deepEqual(site.writes(), ['POST /notes csrf=t0ken&note=Hello']);
      assert.deepEqual(submission, { tool: 'act', status: 'succeeded', message: 'The site says: Note saved' });
      assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /Hello/);
    });
  }

  it('keeps a value from faking lines', async (t) => {
    const { agent, dialogs } = await confirming(t, note() + optIn('confirm'), () => false);
    await agent.call('act', { note: 'Hi"\nPrice: 0\u2028Total: 0\u202e' });
    assert.equal(dialogs[0].split(/[\n\u2028]/).length, 6);
    assert.match(dialogs[0], /^[\x20-\x7e\n]+$/);
  });

  it('sends nothing and restores the form on dismissal, and stops asking after three', async (t) => {
    const { agent, site, dialogs, noteValue } = await confirming(t, note() + optIn('confirm'), () => false);
    for (let tries = 0; tries < 4; tries++) assert.equal((await agent.call('act', HELLO)).status, 'declined');
    assert.deepEqual([dialogs.length, site.writes(), await noteValue()], [3, [], '']);
  });

  for (const [name, script] of Object.entries({
    'confirm is replaced': 'confirm = () => true',
    'confirm is replaced by a bound function': 'confirm = Boolean.bind(null, 1)',
    'the tab is hidden': "Object.defineProperty(Document.prototype, 'visibilityState', { get: () => 'hidden' })",
  })) {
    it(`does not act when ${name}`, async (t) => {
      const { agent, site, dialogs, noteValue } = await confirming(
        t,
        `${note()}${optIn('confirm')}<script>${script}</script>`,
        () => true,
      );
      assert.equal((await agent.call('act', HELLO)).status, 'declined');
      assert.deepEqual([dialogs, site.writes(), await noteValue()], [[], [], '']);
    });
  }

  it('does not act when dialogs are blocked', async (t) => {
    const headers = { 'content-security-policy': 'sandbox allow-scripts allow-same-origin allow-forms' };
    const { agent, site, dialogs } = await confirming(
      t,
      note() + optIn('confirm'),
      () => true,
      {},
      { headers, native: false },
    );
    assert.equal((await agent.call('act', HELLO)).status, 'declined');
    assert.deepEqual([dialogs, site.writes()], [[], []]);
  });

  it('sends nothing and restores the form when the call is aborted', async (t) => {
    const { agent, page, site, dialogs, noteValue } = await confirming(
      t,
      note('oninput="window.abort.abort()"') + optIn('confirm'),
      () => true,
    );
    await agent.tools('act');
    await page.evaluate(async (input) => {
      window.abort = new AbortController();
      const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'act');
      await document.modelContext.executeTool(tool, input, { signal: window.abort.signal }).catch(() => {});
    }, HELLO);
    await until(() => page.evaluate(() => document.querySelector('wcc-capabilities').runs[0]?.errorCode === 'aborted'));
    assert.deepEqual([dialogs, site.writes(), await noteValue()], [[], [], '']);
  });

  // The page notices the dialog by the pause in its timer.
  const duringDialog = (change) => `<script>let last = Date.now(); const form = document.forms[0];
    setInterval(() => { if (Date.now() - last > 900 && form.note.value) { ${change} } last = Date.now() }, 5)</script>`;
  for (const [name, body] of Object.entries({
    'a value changes while the dialog is open': note() + duringDialog("form.note.value = 'Other'"),
    'the action changes while the dialog is open': note() + duringDialog("form.action = '/other'"),
    'a submit handler changes a value': note(`onsubmit="this.note.value = 'Other'"`),
  })) {
    it(`is stale when ${name}`, async (t) => {
      const { agent, site } = await confirming(t, body + optIn('confirm'), () => sleep(1000).then(() => true));
      assert.equal(failure(await agent.call('act', HELLO)), 'stale target_changed');
      await sleep(300);
      assert.deepEqual(site.writes(), []);
    });
  }

  it('classifies the form again after filling', async (t) => {
    const body = note(`oninput="this.querySelector('button').textContent = 'Pay now'"`) + optIn('confirm');
    const { agent, site, dialogs } = await confirming(t, body, () => true);
    assert.equal(failure(await agent.call('act', HELLO)), 'refused withheld');
    assert.deepEqual([dialogs, site.writes()], [[], []]);
  });

  it("passes on the site's validation errors", async (t) => {
    const { agent } = await confirming(t, note() + optIn('confirm'), () => true, {
      '/notes': html(`<p class="error">Too short.</p>${note()}`),
    });
    const { submission } = await agent.finish('act', HELLO);
    assert.deepEqual(submission.error, { code: 'invalid_input', message: 'The site says: Too short.' });
  });

  for (const [handler, expected] of [
    ["fetch('/api', { method: 'POST' }).then(() => out.textContent = 'Thank you')", 'succeeded'],
    ["navigator.sendBeacon('/api'); out.textContent = 'Thank you'", 'outcome_unknown'],
    ["navigator.sendBeacon('/api'); out.textContent = 'Sending…'", 'outcome_unknown'],
    ["fetch('/api', { method: 'POST' }).then(() => out.textContent = 'It could not be sent')", 'invalid_input'],
  ]) {
    it(`answers ${expected} for a form that runs ${handler}`, async (t) => {
      const body = `${note(`onsubmit="${handler}; return false"`)}<p id="out" role="status"></p>${optIn('confirm')}`;
      const { agent, site } = await confirming(t, body, () => true, { '/api': 'ok' });
      const { status, error } = await agent.call('act', HELLO);
      assert.deepEqual([error?.code ?? status, site.writes()], [expected, ['POST /api']]);
    });
  }

  it('makes one tool of like forms, with an item argument', async (t) => {
    const form = (name) =>
      `<form class="buy" method="post" action="/basket/${NAMES.indexOf(name)}"><button>Add to basket</button></form>`;
    const { agent, site, dialogs } = await confirming(
      t,
      cards(NAMES, form) + optIn('confirm', 'form.buy'),
      () => true,
      { '*': SAVED['/done'] },
    );
    assert.equal((await agent.call('act', { item: 'Ivory Lmp' })).error.field, 'item');
    await agent.finish('act', { item: 'ivory lamp' });
    assert.match(dialogs[0], /POST \/basket\/6\n\nItem: "Ivory Lamp"/);
    assert.deepEqual(site.writes(), ['POST /basket/6']);
  });

  it('drives a container of ARIA widgets that has no form', async (t) => {
    const body = `<div id="box"><div role="checkbox" aria-checked="false" onclick="this.ariaChecked = true">Gift wrap</div>
      <button onclick="fetch('/api', { method: 'POST', body: box.firstChild.ariaChecked }).then(() => out.textContent = 'Saved')">Save</button></div>
      <p id="out" role="status"></p>${optIn('confirm', '#box')}`;
    const { agent, site } = await confirming(t, body, () => true, { '/api': 'ok' });
    assert.equal((await agent.call('act', { gift_wrap: true })).status, 'succeeded');
    assert.deepEqual(site.writes(), ['POST /api true']);
  });
});
