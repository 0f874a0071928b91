// Promise 8: the visitor loses nothing, and what they do themselves wins over a call. So does the caller's abort.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, failure, LAMPS, searchForm, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { noteForm, optIn, OUT, script, scriptedSearch } from '../support/scripted.mjs';
import { html, resultsPage, scriptTag } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const ABOUT = '<nav><a href="/about">About</a></nav>';
const PAGES = { '/about': html('<p>Us</p>'), '/notes': html('<p>Saved</p>'), '/search': resultsPage };
const at = (t, body, routes, options) => visit(t, { '/': html(body), ...PAGES, ...routes }, options);

/** A route that answers only when the test lets it, so that the visitor can act in the middle of a call. */
function heldBack(route) {
  let onAsked, release;
  const asked = new Promise((resolve) => (onAsked = resolve));
  const released = new Promise((resolve) => (release = resolve));
  return { asked, release, route: async (request) => (onAsked(), await released, route(request)) };
}

suite("the visitor's pass", () => {
  for (const [name, trigger] of Object.entries({
    'a timer that the search has set': scriptedSearch('window.isCalled = true; setTimeout(() => note.submit(), 700)'),
    'a listener for that key':
      scriptedSearch('window.isCalled = true') + script('onkeyup = ({ key }) => key === "Shift" && note.submit()'),
  })) {
    it(`is not opened by a tap on Shift, for ${name}`, async (t) => {
      const { agent, page, site } = await at(t, trigger + noteForm());
      const answer = agent.call('search', LAMP);
      await until(() => page.evaluate(() => window.isCalled));
      for (let taps = 0; taps < 5; taps++) await page.keyboard.press('Shift').then(() => sleep(150));
      assert.deepEqual([failure(await answer), site.writes()], ['refused withheld', []]);
    });
  }

  it('covers their form for as long as its script needs', async (t) => {
    const late = script(
      'note.onsubmit = (event) => { event.preventDefault(); setInterval(() => window.isCalled && note.submit(), 900) }',
    );
    const { agent, page, site } = await at(t, scriptedSearch('window.isCalled = true') + noteForm() + late + OUT);
    await agent.tools();
    await page.getByLabel('Note').fill('Mine');
    await page.getByRole('button', { name: 'Send' }).click();
    agent.send('search', LAMP).catch(() => {});
    assert.equal(await until(() => site.writes()[0]), 'POST /notes text=Mine');
  });
});

suite('a draft', () => {
  const sendDraft = async (t, handler) => {
    const scene = await at(
      t,
      ABOUT + noteForm() + script(`note.onsubmit = (event) => { event.preventDefault(); ${handler} }`),
    );
    await scene.agent.tools();
    await scene.page.getByLabel('Note').fill('Mine');
    await scene.page.getByRole('button', { name: 'Send' }).click();
    return scene;
  };

  it('is kept when validation cancels its submission', async (t) => {
    const { agent, page } = await sendDraft(t, "fetch('/analytics', { method: 'POST' })");
    assert.equal(failure(await agent.call('navigate', { to: 'About' })), 'refused unsaved_input');
    assert.equal(await page.getByLabel('Note').inputValue(), 'Mine');
  });

  it('is none once a script has sent it', async (t) => {
    const { agent, page } = await sendDraft(
      t,
      "fetch('/notes', { method: 'POST' }).then((reply) => reply.text()).then(() => (window.isSent = true))",
    );
    await until(() => page.evaluate(() => window.isSent));
    assert.equal((await agent.call('navigate', { to: 'About' })).text, 'Us');
  });

  for (const [who, expected] of [
    ['a script', 'succeeded'],
    ['the visitor', 'unsaved_input'],
  ]) {
    it(`gives ${expected} for a field that ${who} filled before the engine loaded`, async (t) => {
      const body = `${ABOUT}<p>Welcome</p><label>Year <input id="year" type="number"></label>`;
      const { agent, page } = await at(t, '', { '/': html(body, { head: '' }) });
      await (who === 'a script'
        ? page.evaluate('year.value = 2026')
        : page.getByLabel('Year').pressSequentially('2026'));
      await page.getByText('Welcome').click();
      await page.evaluate(
        (tag) => document.head.append(document.createRange().createContextualFragment(tag)),
        scriptTag(),
      );
      const { status, error } = await agent.call('navigate', { to: 'About' });
      assert.equal(error?.code ?? status, expected);
    });
  }

  it('is not what a script fills in and announces later', async (t) => {
    const { agent, page } = await at(t, `${ABOUT}<input id="year" aria-label="Year">`);
    await agent.tools();
    await page.evaluate("year.value = 2026; year.dispatchEvent(new Event('input', { bubbles: true }))");
    assert.equal((await agent.call('navigate', { to: 'About' })).text, 'Us');
  });
});

suite('in the middle of a call', () => {
  it("the visitor's link wins over our load", async (t) => {
    const [search, about] = [heldBack(resultsPage), heldBack(() => PAGES['/about'])];
    const { agent, page, site } = await at(t, searchForm() + ABOUT, { '/search': search.route, '/about': about.route });
    const answer = agent.send('search', LAMP).catch(() => {});
    await search.asked;
    const clicking = page.getByText('About').click({ noWaitAfter: true, force: true });
    await about.asked;
    search.release();
    await sleep(700);
    about.release();
    await Promise.all([answer, clicking, page.waitForURL('**/about')]);
    assert.deepEqual(site.lines(), ['GET /', 'GET /search?q=lamp', 'GET /about']);
  });

  it("the visitor's typing in the box stays, and so does the tab", async (t) => {
    const search = heldBack(resultsPage);
    const { agent, page, site } = await at(t, searchForm(), { '/search': search.route });
    const answer = agent.send('search', LAMP);
    await search.asked;
    await page.keyboard.type('s of mine');
    search.release();
    assert.equal(failure(await answer), 'stale target_changed');
    await sleep(400);
    assert.deepEqual([await page.getByRole('searchbox').inputValue(), page.url()], ['lamps of mine', `${site.url}/`]);
  });
});

suite('the focus', () => {
  for (const mode of ['prepare', 'confirm']) {
    for (const start of ['nowhere', 'a field']) {
      it(`goes back to ${start} after ${mode === 'confirm' ? 'a dismissed dialog' : mode}`, async (t) => {
        const form =
          '<form id="note" method="post"><label>Note <input name="text"></label><button>Send</button></form>';
        const { agent, page, site } = await at(t, `<input id="theirs" aria-label="Theirs">${form}${optIn(mode)}`);
        answerDialogs(page, () => false);
        if (start === 'a field') await page.getByLabel('Theirs').click();
        assert.equal((await agent.call('act', { note: 'Hello' })).status, mode === 'prepare' ? 'prepared' : 'declined');
        assert.equal(await page.evaluate(() => document.activeElement.id), start === 'a field' ? 'theirs' : '');
        await page.keyboard.press('Enter');
        await sleep(200);
        assert.deepEqual(site.writes(), []);
      });
    }
  }
});

suite('an aborted call', () => {
  const contexts = {
    native: { native: true },
    "MCP-B's polyfill": { native: false, takesText: true },
    "the W3C's polyfill": {
      native: false,
      init: () => Object.defineProperty(window, 'originAgentCluster', { value: false }),
    },
  };
  const abortOnInput = (page, name, input) =>
    page.evaluate(
      async ([name, input]) => {
        const abort = new AbortController();
        addEventListener('input', () => abort.abort());
        const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
        await document.modelContext.executeTool(tool, input, { signal: abort.signal }).catch(() => {});
      },
      [name, input],
    );

  for (const [context, { takesText, ...options }] of Object.entries(contexts)) {
    for (const [name, input] of Object.entries({ search: LAMP, act: { note: 'Hello' } })) {
      it(`does nothing more: ${name}, through ${context}`, async (t) => {
        const { agent, page, site } = await at(t, searchForm() + noteForm() + optIn('confirm', '#note'), {}, options);
        const dialogs = answerDialogs(page, () => true);
        await agent.tools(name);
        await abortOnInput(page, name, takesText ? JSON.stringify(input) : input);
        await until(() =>
          page.evaluate(() => document.querySelector('wcc-capabilities').runs[0]?.errorCode === 'aborted'),
        );
        await sleep(400);
        assert.deepEqual([dialogs, site.lines()], [[], ['GET /']]);
      });
    }
  }

  it("does not let the page's own timer move the tab afterwards", async (t) => {
    const debounced = script(
      "oninput = () => setTimeout(() => { location = '/search?q=lamp'; window.tried = true }, 900)",
    );
    const { agent, page, site } = await at(t, searchForm() + debounced + `<main>${cards(LAMPS)}</main>`);
    await agent.tools('search');
    await abortOnInput(page, 'search', LAMP);
    await until(() => page.evaluate(() => window.tried));
    assert.deepEqual([titles(await agent.call('read_results')), site.lines()], [LAMPS, ['GET /']]);
  });
});
