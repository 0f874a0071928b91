// What we press that is no link: a product's variants, rows and the way back. None of it may write.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { cards, failure, LAMPS, NAMES, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { optIn, script } from '../support/scripted.mjs';
import { html } from '../support/site.mjs';

const COLOURS = ['Red', 'Blue'];
const each = (render) => COLOURS.map(render).join('');

suite('choose, on a product', () => {
  const product = (chooser, onChoice) => `<main><h1>Amber Lamp</h1><p id="price">€10</p>
    <form id="basket" method="post" action="/basket">${chooser}<button>Add to basket</button></form></main>
    ${script(`function pick(colour) { window.chosen = colour; price.textContent = '€12'; ${onChoice} }`)}`;
  const choosers = {
    select: `<label>Colour <select name="colour" onchange="pick(this.value)">${each((colour) => `<option>${colour}`)}</select></label>`,
    radios: `<fieldset><legend>Colour</legend>${each((colour) => `<label><input type="radio" name="colour" onchange="pick('${colour}')">${colour}</label>`)}</fieldset>`,
    buttons: `<p>Colour</p><div>${each((colour) => `<button type="button" onclick="this.className = 'selected'; pick('${colour}')">${colour}</button>`)}</div>`,
  };
  for (const [name, chooser] of Object.entries(choosers)) {
    it(`sets its ${name}, and adds nothing to the basket`, async (t) => {
      const { agent, page, site } = await visit(t, product(chooser, ''));
      const { text, values } = await agent.call('choose', { colour: 'Blue' });
      assert.match(text, /€12/);
      assert.deepEqual([values, await page.evaluate('chosen'), site.lines()], [{ colour: 'Blue' }, 'Blue', ['GET /']]);
    });
  }

  for (const deed of ['basket.requestSubmit()', "fetch('/cart/add', { method: 'POST' })"]) {
    it(`is stopped where the choice runs ${deed}`, async (t) => {
      const { agent, site } = await visit(t, product(choosers.radios, deed));
      assert.equal(failure(await agent.call('choose', { colour: 'Blue' })), 'refused withheld');
      assert.deepEqual(site.lines(), ['GET /']);
    });
  }

  it('is not offered where no script could show the choice', async (t) => {
    const { agent } = await visit(t, product(choosers.select, '').replace(/<script>.*/, ''));
    assert.equal((await agent.tools()).choose, undefined);
  });

  it("leaves another form's choices alone", async (t) => {
    const { agent } = await visit(
      t,
      `${product('', '')}<form method="post" action="/reviews">${choosers.radios}<button>Send</button></form>`,
    );
    assert.equal((await agent.tools()).choose, undefined);
  });

  it('is not offered for buttons that submit', async (t) => {
    const { agent } = await visit(t, product(choosers.buttons.replaceAll('type="button"', ''), ''));
    assert.equal((await agent.tools()).choose, undefined);
  });
});

suite('a row with no link', () => {
  const table = (attributes, code) => `<main><table><thead><tr><th>Name<th>State<tbody>
    ${NAMES.map((name) => `<tr style="cursor:pointer" ${attributes}><td>${name}<td>New`).join('')}</table></main><dialog id="detail"></dialog>
    ${script(`for (const row of document.querySelectorAll('tbody tr')) row.onclick = () => { const name = row.cells[0].textContent; ${code} }`)}`;
  const OPEN = "detail.innerHTML = '<h2>' + name + '</h2><p>Made of glass</p>'; detail.showModal()";

  it('opens its dialog, which back closes', async (t) => {
    const { agent, page } = await visit(t, table('', OPEN));
    assert.match((await agent.call('open_result', { position: 4 })).text, /Cobalt Lamp\s+Made of glass/);
    assert.equal((await agent.call('navigate', { to: 'back' })).status, 'succeeded');
    assert.equal(await page.evaluate('detail.open'), false);
  });

  it('opens by data-href', async (t) => {
    const routes = {
      '/': html(table('data-href="/p/4"', 'location = row.dataset.href')),
      '/p/4': html('<h1>Cobalt Lamp</h1><p>Made of glass</p>'),
    };
    const { agent } = await visit(t, routes);
    assert.match((await agent.finish('open_result', { position: 4 })).text, /Made of glass/);
  });

  it('is no success where nothing opens', async (t) => {
    const { agent } = await visit(t, table('', "row.className = 'lit'"));
    assert.equal(failure(await agent.call('open_result', { position: 1 })), 'failed effect_not_observed');
  });

  for (const [name, markup] of Object.entries({
    'deletes by a request': table('', "fetch('/rows/4', { method: 'DELETE' })"),
    'archives by a POST': table('', `fetch('/api/rows', { method: 'POST', body: name }); ${OPEN}`),
    'says that it toggles': table('data-action="toggle"', "fetch('/done')"),
    'has an address that deletes': table('data-href="/p/4/delete"', 'location = row.dataset.href'),
  })) {
    it(`is withheld where it ${name}`, async (t) => {
      const { agent, site } = await visit(t, markup);
      assert.equal(failure(await agent.call('open_result', { position: 1 })), 'refused withheld');
      assert.deepEqual(site.lines(), ['GET /']);
    });
  }
});

suite('getting around', () => {
  it('next loads more of an endless list, and says when there is no more', async (t) => {
    const { agent } = await visit(
      t,
      `<style>li { height: 200px }</style><main>${cards(NAMES.slice(0, 8))}<div id="sentinel"></div></main>
      <template id="rest">${cards(NAMES.slice(8))}</template>${script(`new IntersectionObserver(([{ isIntersecting }]) =>
        isIntersecting && document.querySelector('ul').append(...rest.content.firstChild.children)).observe(sentinel)`)}`,
    );
    const answer = await agent.call('go_to_page', { page: 'next' });
    assert.deepEqual([titles(answer), answer.results.items[0].position], [NAMES.slice(8), 9]);
    assert.equal(failure(await agent.call('go_to_page', { page: 'next' })), 'refused not_found');
  });

  for (const [name, labels] of Object.entries({
    'buttons that are links': ['1', '2', '3'],
    ranges: ['1–4', '5–8', '9–12'],
  })) {
    it(`next turns a pager of ${name}`, async (t) => {
      const pages = JSON.stringify([0, 4, 8].map((start) => cards(NAMES.slice(start, start + 4))));
      const { agent } = await visit(
        t,
        `<main><div id="out"></div><nav class="pagination">${labels.map((label) => `<a href="#" role="button">${label}</a>`).join(' ')}</nav></main>
        ${script(`const links = [...document.querySelectorAll('nav a')];
          const show = (page) => { out.innerHTML = ${pages}[page]; links.forEach((link, index) => (link.ariaCurrent = index === page ? 'page' : null)); return false };
          links.forEach((link, index) => (link.onclick = () => show(index))); show(0)`)}`,
      );
      assert.deepEqual(titles(await agent.call('go_to_page', { page: 'next' })), NAMES.slice(4, 8));
    });
  }

  it('navigate goes back, and to an address that an earlier answer gave', async (t) => {
    const { agent, page, site } = await visit(t, {
      '/': html(`<main>${cards(LAMPS)}</main>`),
      '*': ({ path }) => html(`<h1>Product ${path}</h1><p>Made of glass</p><a href="/">Shop</a>`),
    });
    const { items } = (await agent.call('read_results')).results;
    await agent.call('open_result', { position: 1 });
    assert.match((await agent.call('navigate', { to: items[2].url })).text, /Product \/p\/7/);
    assert.equal(failure(await agent.call('navigate', { to: '/p/2' })), 'refused not_found');
    assert.match((await agent.finish('navigate', { to: 'back' })).text, /Product \/p\/1/);
    assert.equal(page.url(), `${site.url}/p/1`);
  });
});

suite('words that only look like deeds', () => {
  const guides = {
    Install: '/guides/install/',
    Locks: '/category/lock',
    'Delete your account': '/help/delete-account',
  };
  const routes = (more = '') => ({
    '*': ({ path }) =>
      html(`<nav>${Object.entries(guides)
        .map(([label, href]) => `<a href="${href}">${label}</a>`)
        .join(' ')}
      <a href="/docs/plan/delete">Tidy</a> <a href="/guides/logout/">Log out of all devices</a> <a href="/">Shop</a>${more}</nav><main><p>This page has all that there is to know about ${path}</p></main>`),
  });

  it('a guide is followed when signed out', async (t) => {
    const { agent } = await visit(t, routes());
    for (const [to, path] of Object.entries(guides)) {
      const answer = await agent.call('navigate', { to });
      assert.equal(answer.url ?? answer, path);
    }
    assert.equal(failure(await agent.call('navigate', { to: 'Tidy' })), 'refused withheld');
  });

  it('and withheld when signed in', async (t) => {
    const { agent, site } = await visit(t, routes('<a href="/logout">Sign out</a>'));
    for (const to of Object.keys(guides))
      assert.equal(failure(await agent.call('navigate', { to })), 'refused withheld');
    assert.deepEqual(site.lines(), ['GET /']);
  });

  it('a comment form with a "Spent time" field may be confirmed', async (t) => {
    const form = `<form method="post" action="/notes"><fieldset><legend>Log time</legend><label>Spent time <input name="hours"></label></fieldset>
      <label>Comment <textarea name="text"></textarea></label><button>Submit</button></form>`;
    const { agent, page, site } = await visit(t, {
      '/': html(form + optIn('confirm')),
      '/notes': html('<h1>Saved</h1>'),
    });
    answerDialogs(page, () => true);
    await agent.finish('act', { spent_time: '2', comment: 'Done' });
    assert.deepEqual(site.writes(), ['POST /notes hours=2&text=Done']);
  });

  it('a basket form in each card is reported by its button', async (t) => {
    const form = () =>
      '<form method="post" action="/basket"><input type="number" name="quantity" value="1"><button>Add to basket</button></form>';
    const { agent } = await visit(t, `<main>${cards(NAMES, form)}</main>`);
    const { refused } = await agent.call('describe_page', { section: 'refused' });
    assert.deepEqual(
      refused.map(({ label }) => label),
      ['Add to basket'],
    );
  });
});
