// The inspector beside a page that the owner goes on using.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { until } from '../support/browser.mjs';
import { answerStatus, button, callTool, correct, panel, row, saveErrand, tab } from '../support/inspector.mjs';
import { cards, NAMES } from '../support/markup.mjs';
import { suite, visit } from '../support/scene.mjs';
import { html } from '../support/site.mjs';

const inspected = (body) => html(body, { settings: 'data-inspect' });
const saying = (page, pattern) => until(async () => pattern.test(await answerStatus(page).textContent()), pattern);
const focusOf = (page) => page.evaluate(() => document.activeElement.shadowRoot?.activeElement?.textContent.trim());

const PAGED = `<main id="out"></main><nav class="pagination"><button id="more" onclick="show(++at)">Next</button></nav>
  <script>let at = 0; const pages = ${JSON.stringify([0, 4, 8].map((start) => cards(NAMES.slice(start, start + 4))))};
  function show() { out.innerHTML = pages[at]; more.disabled = at === 2 } show()</script>`;

suite('the inspector follows the page', () => {
  it('when it is turned by hand', async (t) => {
    const { page } = await visit(t, { '/': inspected(PAGED) });
    await callTool(page, 'read_results');
    await saying(page, /succeeded\s+\d+ characters/);
    await page.locator('#more').click();
    await saying(page, /From before you used the page/);
    assert.equal(await answerStatus(page).locator('.succeeded').count(), 0);
    await row(page, /^\s*read_results/).hover();
    const boxOf = async (selector) => JSON.stringify(await page.locator(selector).boundingBox({ timeout: 500 }));
    await until(async () => (await boxOf('.mark')) === (await boxOf('.cards')));
    await callTool(page, 'read_results');
    await saying(page, /characters/);
    await tab(page, 'Correct').click();
    assert.match(await page.getByLabel('Tools now').textContent(), /read_results\s+4, from “Cobalt Teapot”/);
    await tab(page, 'Runs').click();
    await panel(page).getByText('a replay cannot repeat that').waitFor();
  });

  it('when it is reloaded, which a saved run repeats', async (t) => {
    const { page } = await visit(t, { '/': inspected(PAGED) }, { context: {} });
    for (let times = 0; times < 2; times++) {
      await callTool(page, 'go_to_page', { page: 'next' });
      await saying(page, /succeeded\s+\d+ characters/);
      await page.reload();
      await saying(page, /From before the page was loaded again/);
    }
    const { steps } = JSON.parse(await saveErrand(page));
    assert.equal(steps.map(({ action }) => action).join(' '), 'open run expect open run expect');
  });

  it('when a call goes back', async (t) => {
    const routes = {
      '/': inspected('<p>The first page</p><a href="/on">On</a>'),
      '/on': inspected('<a href="/">Home</a>'),
    };
    const { page, site } = await visit(t, routes);
    await page.getByRole('link', { name: 'On' }).click();
    await callTool(page, 'navigate', { to: 'back' });
    await page.waitForURL(`${site.url}/`);
    await saying(page, /navigate\s+succeeded\s+\d+ characters/);
    assert.match(await page.getByRole('group', { name: 'Answer' }).textContent(), /The first page/);
  });
});

suite('the inspector leaves usable', () => {
  const SHELL = `<style>body { margin: 0; overflow: hidden } button { width: 60px }</style>
    <header style="position:fixed;top:0;left:0;width:100%;padding:8px 0;text-align:right"><button>Account</button></header>
    <main style="width:100vw;height:100vh;overflow:auto"><p style="height:3000px">Text</p><p style="text-align:right;margin-right:90px"><button>Last</button></main>
    <div style="position:fixed;right:16px;bottom:16px"><button>Chat</button></div>`;

  for (const viewport of [
    { width: 1200, height: 700 },
    { width: 390, height: 720 },
  ])
    it(`a fixed header, a chat box and an inner scroller at ${viewport.width} pixels, and then leaves no trace`, async (t) => {
      const { page } = await visit(t, { '/': inspected(SHELL) }, { context: { viewport } });
      const toggle = button(page, 'Agent tools');
      const setOpen = async (isOpen) =>
        (await toggle.getAttribute('aria-expanded')) !== String(isOpen) && toggle.click();
      const isReached = (name) =>
        page.getByRole('button', { name }).evaluate((element) => {
          document.querySelector('main').scrollTop = 9999;
          const { x, y, width, height } = element.getBoundingClientRect();
          return [2, width - 2].every((across) => document.elementFromPoint(x + across, y + height - 2) === element);
        });
      await setOpen(true);
      for (const name of ['Account', 'Chat', 'Last']) await until(() => isReached(name), name);
      await setOpen(false);
      await until(() => isReached('Chat'));
      assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
    });

  const FORM = '<p id="note">Members only</p><button onclick="shut()">Close</button>';
  for (const [name, markup] of Object.entries({
    "the browser's modal dialog": `<dialog id="box" style="translate:0 9px;overflow:hidden" onclick="event.target.matches('p,button') || shut()">${FORM}</dialog>
      <script>const raise = () => box.showModal(), shut = () => box.close()</script>`,
    "a library's, which makes the rest inert and is then removed": `<script>
      const mark = (isInert) => [...document.body.children].forEach((each) => (each.inert = isInert));
      const shut = () => (box.remove(), mark(false));
      function raise() {
        mark(true);
        document.body.insertAdjacentHTML('beforeend', '<div id="box" role="dialog" style="position:fixed;inset:100px;background:#fff">${FORM}</div>');
        box.querySelector('button').focus();
      }</script>`,
  }))
    it(`itself beside ${name}`, async (t) => {
      const { page } = await visit(t, { '/': inspected(`<button onclick="raise()">Join</button>${markup}`) });
      await tab(page, 'Tools').waitFor();
      await page.getByRole('button', { name: 'Join' }).click();
      assert.match(await correct(page, page.locator('#note'), 'Hidden'), /exclude="#note"/);
      await page.getByRole('button', { name: 'Close', exact: true }).click();
      await page.locator('#note').waitFor({ state: 'hidden' });
      await button(page, 'Remove').click();
      await button(page, 'Remove').waitFor({ state: 'detached' });
    });
});

suite("the inspector's buttons", () => {
  const BODY = '<p id="one">One</p><p id="two">Two</p>';
  for (const hasClipboard of [true, false])
    it(`say Copied only of what was, ${hasClipboard ? 'with' : 'without'} the clipboard API`, async (t) => {
      const init = `window.board = navigator.clipboard; ${hasClipboard ? '' : 'delete Navigator.prototype.clipboard'}`;
      const context = { permissions: ['clipboard-read', 'clipboard-write'] };
      const { page } = await visit(t, { '/': inspected(BODY + hasClipboard) }, { context, init });
      for (const id of ['#one', '#two']) {
        const block = await correct(page, page.locator(id), 'Hidden');
        assert.equal(await panel(page).getByText('Copied').count(), 0);
        await button(page, 'Copy').click();
        await panel(page).getByText('Copied').waitFor();
        assert.equal((await page.evaluate(() => window.board.readText())).trim(), block);
      }
    });

  it('keep the focus in the panel when Remove goes', async (t) => {
    const { page } = await visit(t, { '/': inspected(BODY) });
    await correct(page, page.locator('#one'), 'Hidden');
    await button(page, 'Remove').press('Enter');
    await until(async () => (await focusOf(page)) === 'Pick on the page');
  });
});
