// Promise 6: `succeeded` means that the effect was observed, and that every field of the answer is true.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { sleep, until } from '../support/browser.mjs';
import { cards, failure, LAMPS, NAMES, searchForm, titles } from '../support/markup.mjs';
import { answerDialogs, suite, visit } from '../support/scene.mjs';
import { DRAW, found, noteForm, optIn, OUT, script, scriptedSearch } from '../support/scripted.mjs';
import { html, redirect, resultsPage } from '../support/site.mjs';

const LAMP = { query: 'lamp' };
const HELLO = { note: 'Hello' };
const runsOf = (page) => page.evaluate(() => document[Symbol.for('wcc-capabilities.runtime')].runs);
const after = (ms, route) => async (request) => (await sleep(ms), route(request));

suite('a write', () => {
  const FORM = noteForm() + optIn('confirm');
  async function write(t, routes) {
    const scene = await visit(t, { '/': html(FORM), '/notes': redirect('/done', 303), ...routes });
    answerDialogs(scene.page, () => true);
    return scene;
  }

  for (const [name, home, next, expected] of [
    [
      'comes back to its form with a warning',
      '',
      `<p class="alert alert-warning">Your session has expired</p>${FORM}`,
      'outcome_unknown',
    ],
    ['comes back to its form with an error', '', `<p class="error">Too short</p>${FORM}`, 'invalid_input'],
    [
      'reaches a page with a standing alert',
      '',
      '<p role="alert">We are closed on Monday</p><h1>Notes</h1>',
      'succeeded',
    ],
    [
      'reaches a page that thanks beside a red banner',
      '',
      '<p class="alert-danger">Sorry, post is slow</p><p role="status">Saved</p>',
      'succeeded',
    ],
    [
      'comes back to its form under the same banner',
      '<p class="error">Beta</p>',
      `<p class="error">Beta</p>${FORM}`,
      'succeeded',
    ],
  ]) {
    it(`that ${name} is ${expected}`, async (t) => {
      const { agent } = await write(t, { '/': html(home + FORM), '/done': html(next) });
      const { submission } = await agent.finish('act', HELLO);
      assert.equal(submission.error?.code ?? submission.status, expected);
    });
  }

  it('that is rejected twice in the same words fails twice', async (t) => {
    const { agent } = await write(t, { '/done': html(`<p class="error">Too short</p>${FORM}`) });
    for (let tries = 0; tries < 2; tries++)
      assert.equal((await agent.finish('act', HELLO)).submission.status, 'failed');
  });

  for (const [name, handler, expected] of [
    ['only checks a field', "fetch('/notes/check?text=' + note.text.value)", 'outcome_unknown'],
    [
      'empties the form, which then asks for its fields',
      "fetch('/notes', { method: 'POST' }).then(() => { note.reset(); out.innerHTML = 'Saved <b class=error>A note is required</b>' })",
      'outcome_unknown',
    ],
  ]) {
    it(`whose script ${name} is ${expected}`, async (t) => {
      const sends = script(`note.onsubmit = (event) => { event.preventDefault(); ${handler} }`);
      const { agent } = await write(t, { '/': html(`${FORM}<p id="out"></p>${sends}`), '/notes': 'ok', '*': 'ok' });
      assert.equal((await agent.call('act', HELLO)).error.code, expected);
    });
  }

  it('is settled even if a router saves its state as the tab leaves', async (t) => {
    const saves = script(
      "navigation.onnavigate = ({ formData }) => formData && setTimeout(() => history.replaceState({}, ''), 30)",
    );
    const { agent } = await write(t, {
      '/': html(FORM + saves),
      '/done': after(300, () => html('<h1>Thank you</h1>')),
    });
    assert.equal((await agent.finish('act', HELLO)).submission.status, 'succeeded');
  });

  it('is settled in the record with no further call', async (t) => {
    const { agent, page } = await write(t, { '/done': html('<h1>Thank you</h1>') });
    assert.equal((await agent.call('act', HELLO)).status, 'pending');
    await until(async () => (await runsOf(page))[0].status === 'succeeded');
  });

  it('that outlasts the call is pending, and then settled', async (t) => {
    const sends = script(
      "note.onsubmit = (event) => { event.preventDefault(); fetch('/notes', { method: 'POST', body: new FormData(note) }) }",
    );
    const { agent, page } = await write(t, { '/': html(FORM + sends), '/notes': after(13_000, () => 'ok') });
    assert.equal((await agent.call('act', HELLO)).status, 'pending');
    await until(async () => (await runsOf(page))[0].status === 'succeeded');
    assert.equal((await agent.call('read_page')).submission.status, 'succeeded');
  });

  it('is not cut off by the load that its script starts at once', async (t) => {
    const sends = script(
      "note.onsubmit = (event) => { event.preventDefault(); fetch('/notes', { method: 'POST', body: note.text.value }); location = '/done' }",
    );
    const { agent } = await write(t, {
      '/': html(FORM + sends),
      '/notes': after(600, () => ({ status: 500 })),
      '/done': html('<h1>Thank you</h1>'),
    });
    assert.equal((await agent.finish('act', HELLO)).submission.error.code, 'outcome_unknown');
  });
});

suite('a search', () => {
  const FETCHES = scriptedSearch(`fetch('/api?q=' + q)${DRAW}`) + OUT;

  it('whose API takes 20 s is loading until the results are there', async (t) => {
    const { agent } = await visit(t, { '/': html(FETCHES), '/api': after(21_000, found) });
    assert.equal((await agent.call('search', LAMP)).status, 'pending');
    assert.deepEqual((await agent.call('read_results')).results, { onPage: 0, loading: true, items: [] });
    assert.deepEqual(titles(await agent.call('read_results')), LAMPS);
  });

  it('whose destination hangs never gives the old list', async (t) => {
    const { agent, page } = await visit(t, { '/': html(searchForm() + OUT), '/search': () => undefined });
    await agent.tools();
    const statuses = await page.evaluate(async () => {
      const runtime = document[Symbol.for('wcc-capabilities.runtime')];
      const seen = [(await runtime.execute('search', { query: 'lamp' })).status];
      for (const wait of [1000, 21_000]) {
        await new Promise((resolve) => setTimeout(resolve, wait));
        seen.push((await runtime.execute('read_results', {})).status);
      }
      stop();
      return seen;
    });
    assert.deepEqual(statuses, ['pending', 'pending', 'pending']);
  });

  const WRONG = '<p>Something went wrong</p>';
  for (const [name, routes] of Object.entries({
    'in place of the list': { '/': html(FETCHES), '/api': WRONG },
    'in a toast, over the old list': {
      '/': html(
        scriptedSearch(
          `document.body.insertAdjacentHTML('beforeend', '<div role="alert">${WRONG}</div>'); out.innerHTML += ''`,
        ) + OUT,
      ),
    },
    'on the next page, as a service worker does': { '/': html(searchForm()), '/search': html(WRONG) },
  })) {
    it(`fails where the page says that something went wrong ${name}`, async (t) => {
      const { agent, page, site } = await visit(t, routes);
      assert.deepEqual((await agent.call('search', LAMP)).error, {
        code: 'http_error',
        message: 'The site says: Something went wrong',
      });
      assert.equal(page.url(), `${site.url}/`);
    });
  }

  it('fails where the page ignores a longer query', async (t) => {
    const { agent } = await visit(t, `${scriptedSearch('')}<main>${cards(LAMPS)}</main>`);
    assert.equal(failure(await agent.call('search', { query: 'oak lamp ' })), 'failed effect_not_observed');
  });

  it('finds nothing, though another request beside it is refused', async (t) => {
    const body = scriptedSearch(`fetch('/me'); fetch('/api?q=' + q)${DRAW}`) + OUT;
    const { agent } = await visit(t, { '/': html(body), '/me': { status: 401 }, '/api': cards([]) });
    assert.deepEqual(titles(await agent.call('search', LAMP)), []);
  });

  it('goes on to Enter where its suggestions fail', async (t) => {
    const code = `box.oninput = () => fetch('/suggest?q=' + box.value); box.onkeydown = ({ key }) => key === 'Enter' && fetch('/api?q=' + box.value)${DRAW}`;
    const { agent } = await visit(t, {
      '/': html(`<input id="box" type="search">${OUT}${script(code)}`),
      '/api': found,
    });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  it('may be for those very words', async (t) => {
    const { agent } = await visit(t, scriptedSearch("out.innerHTML = '<p>No results for ' + q") + OUT);
    assert.deepEqual(titles(await agent.call('search', { query: 'something went wrong' })), []);
  });

  it('fails where the body of the answer is cut', async (t) => {
    const cut = (_, response) =>
      void response.writeHead(200).write('<ul>', () => setTimeout(() => response.destroy(), 300));
    const body = scriptedSearch(`fetch('/api?q=' + q)${DRAW}.catch(() => (out.innerHTML = 'No results'))`) + OUT;
    const { agent } = await visit(t, { '/': html(body), '/api': cut });
    assert.equal(failure(await agent.call('search', LAMP)), 'failed http_error');
  });

  it('fails where the next page draws its results, and their API fails', async (t) => {
    const draws = `<main id="out"></main>${script("fetch('/api' + location.search).then((reply) => reply.text()).then(() => (out.innerHTML = 'No results'))")}`;
    const { agent } = await visit(t, { '/': html(searchForm()), '/search': html(draws), '/api': { status: 500 } });
    assert.equal(failure(await agent.finish('search', LAMP)), 'failed http_error');
  });

  for (const status of [429, 410]) {
    it(`whose second GET gets ${status} is an error for readers, and is the last to be read ahead`, async (t) => {
      const asked = new Set();
      const once = (request) =>
        asked.has(request.line)
          ? { status, body: html(searchForm()) }
          : (asked.add(request.line), resultsPage(request));
      const { agent } = await visit(t, { '/': html(searchForm()), '/search': once });
      await agent.call('search', LAMP);
      for (const reader of ['read_results', 'read_page', 'describe_page'])
        assert.equal(failure(await agent.call(reader)), 'failed http_error');
      assert.deepEqual(titles(await agent.finish('search', { query: 'ivory t' })), ['Ivory Teapot']);
    });
  }

  it('gives the results that a kept fetch brings after 3.5 s', async (t) => {
    const kept = script('const get = fetch.bind(window)') + FETCHES.replace("fetch('/api", "get('/api");
    const { agent } = await visit(t, { '/': html(kept), '/api': after(3500, found) });
    assert.deepEqual(titles(await agent.call('search', LAMP)), LAMPS);
  });

  for (const [how, handler] of Object.entries({
    'by a page load': '',
    'in place': `onsubmit="fetch('/api?id=' + this.place.value)${DRAW}; return false"`,
  })) {
    it(`fails where its box has no name and sends an empty query ${how}`, async (t) => {
      const form = `<form role="search" action="/search" ${handler}><input type="search" aria-label="Search"><input type="hidden" name="place"><button>Search</button></form>`;
      const { agent, page, site } = await visit(t, {
        '/': html(`${form}<main id="out"></main>`),
        '/search': resultsPage,
        '/api': found,
      });
      const { error } = await agent.call('search', LAMP);
      assert.deepEqual([error.code, error.field, page.url()], ['effect_not_observed', 'query', `${site.url}/`]);
    });
  }
});

suite('a filter', () => {
  const select = (name, choices, query, more = '') =>
    `<label>${name} <select name="${name}" ${more}><option value="">All${choices.map((choice) => `<option ${query.get(name) === choice ? 'selected' : ''}>${choice}`).join('')}</select></label>`;
  const listed = (query) =>
    cards(NAMES.filter((name) => ['kind', 'colour'].every((key) => name.includes(query.get(key) ?? ''))));
  const shop =
    (forms) =>
    ({ query }) =>
      html(`${forms(query)}<main>${listed(query)}</main>`);
  const twoForms = (action) => (query) => `
    <form class="filters">${select('kind', ['Lamp', 'Teapot'], query, 'onchange="this.form.submit()"')}</form>
    <form class="filters" ${action}>${select('colour', ['Amber', 'Ivory'], query)}<button>Go</button></form>`;
  const BOTH = { kind: 'Lamp', colour: 'Ivory' };

  it('applies two forms, one with its own button', async (t) => {
    const { agent } = await visit(t, { '/': shop(twoForms('')) });
    const answer = await agent.call('filter', BOTH);
    assert.deepEqual([titles(answer), answer.values], [['Ivory Lamp'], BOTH]);
  });

  it('names the one that the other form drops', async (t) => {
    const { agent } = await visit(t, { '*': shop(twoForms('action="/colours"')) });
    const { error } = await agent.call('filter', BOTH);
    assert.deepEqual([error.code, error.field], ['effect_not_observed', 'kind']);
  });

  it('names the one that a later request leaves out', async (t) => {
    const inPlace = script(
      `for (const form of document.forms) form.submit = form.onsubmit = () => (fetch('/api?' + new URLSearchParams(new FormData(form)))${DRAW}, false)`,
    );
    const { agent } = await visit(t, {
      '/': html(twoForms('')(new Map()) + OUT + inPlace),
      '/api': ({ query }) => listed(query),
    });
    assert.equal((await agent.call('filter', BOTH)).error.field, 'kind');
  });

  it('sends a form whose select already shows the choice', async (t) => {
    const { agent, page } = await visit(t, {
      '/': shop((query) => `<form class="filters">${select('kind', ['Lamp'], query)}</form>`),
    });
    await page.getByLabel('kind').selectOption('Lamp');
    assert.deepEqual(titles(await agent.call('filter', { kind: 'Lamp' })), LAMPS);
  });

  for (const [chosen, wanted] of [
    ['Not in stock', 'In stock'],
    ['New York', 'York'],
  ]) {
    it(`chooses "${wanted}" where "${chosen}" is chosen`, async (t) => {
      const { agent, page } = await visit(
        t,
        `<aside aria-label="Filters"><div id="box" role="combobox" tabindex="0" aria-label="Where" aria-controls="list">${chosen}</div>
        <ul id="list" role="listbox"><li role="option">${chosen}<li role="option">${wanted}</ul></aside>${OUT}
        ${script(`list.onclick = ({ target }) => { box.textContent = target.textContent; out.innerHTML = '${cards(LAMPS)}' }`)}`,
      );
      assert.deepEqual(titles(await agent.call('filter', { where: wanted })), LAMPS);
      assert.equal(await page.getByRole('combobox').textContent(), wanted);
    });
  }
});

suite('a pager', () => {
  it('that only leads onward does not pass page 3 for the first', async (t) => {
    const body = `<main>${cards()}<nav class="pagination"><a href="?offset=36" rel="next">Next</a></nav></main>`;
    const { agent } = await visit(t, body, { path: '/?offset=24' });
    assert.equal(failure(await agent.call('go_to_page', { page: 'first' })), 'refused not_found');
  });

  for (const [name, decoy] of Object.entries({
    '"show all"': '<a class="next" href="?page=all">Show all</a>',
    '"show all" with a page in its address': '<a href="?page=1&limit=999" class="pager-next">Show all »</a>',
    "a calendar's month":
      '<table id="wp-cal"><tr><td class="prev"><a href="?m=202603">« Mar</a><td class="next"><a href="?m=202605">May »</a></table>',
    "a calendar's arrow": '<span class="month-nav">April 2026 <a rel="next" href="?month=2026-05">›</a></span>',
  })) {
    it(`is not mistaken for ${name} beside it`, async (t) => {
      const body = `<main>${cards()}<nav class="pagination">${decoy}<b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a></nav></main>`;
      const { agent, site } = await visit(t, {
        '/': ({ query }) => html(query.size > 0 ? `<main>${cards(LAMPS)}</main>` : body),
      });
      await agent.call('go_to_page', { page: 'next' });
      assert.equal(site.lines()[1], 'GET /?page=2');
    });
  }
});
