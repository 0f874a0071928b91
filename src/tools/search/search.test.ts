import { expect } from '@open-wc/testing';
import {
  $,
  afterTest,
  call,
  failure,
  LAMPS,
  OUT,
  run,
  searchForm,
  show,
  titles,
} from '../../../test/support/in-page.js';

const LAMP = { query: 'lamp' };
const FORM = searchForm('action="/missing"');
const BOX = '<input type="search" aria-label="Search">';

function handle(form = $('form'), render = show) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    render(new FormData(form).get('q'));
  });
}

describe('search, in place', () => {
  it('runs the submit listener, and succeeds for the same query twice', async () => {
    await run(FORM + OUT);
    handle();
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    expect(location.pathname).to.equal('/shop');
  });

  it('uses the visible twin', async () => {
    await run(`<div hidden>${FORM}</div>${FORM}${OUT}`);
    handle(document.forms[1]);
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    expect(document.forms[0].q.value).to.equal('');
  });

  it('presses the search button of a form that has two', async () => {
    await run(
      `<form><input name="q"><button name="save">Save this search</button><button name="go">Search</button></form>${OUT}`,
    );
    let pressed;
    $('form').addEventListener('submit', (event) => (pressed = event.submitter.name));
    handle();
    await call('search', LAMP);
    expect(pressed).to.equal('go');
  });

  for (const [name, markup] of Object.entries({
    details: `<details><summary>Find</summary>${FORM}</details>`,
    'a dialog': `<button onclick="this.nextSibling.show()">Search</button><dialog>${FORM}</dialog>`,
    'a popover': `<button popovertarget="p">Open</button><div id="p" popover>${FORM}</div>`,
    'a collapsed header': `<header><button aria-expanded="false" onclick="this.nextSibling.hidden = false">☰</button><div hidden>${FORM}</div></header>`,
  })) {
    it(`opens ${name} first, and only when called`, async () => {
      await run(markup + OUT);
      expect($('input').checkVisibility()).to.equal(false);
      handle($('form'), (query) => $('input').checkVisibility() && show(query));
      expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    });
  }

  for (const [name, markup, event] of [
    ['is created on a click', '<button aria-label="Search">🔍</button>', 'click'],
    ['replaces itself on focus', BOX, 'focus'],
  ]) {
    it(`uses a box that ${name}`, async () => {
      await run(`<header>${markup}</header>${OUT}`);
      $('header > *').addEventListener(event, () =>
        setTimeout(() => {
          $('header').innerHTML = FORM;
          handle();
          $('input').focus();
        }),
      );
      // Focus events wait for the window to have the focus, which a test's window may not.
      if (event === 'focus') $('input').focus = () => $('input').dispatchEvent(new Event('focus'));
      expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    });
  }

  it('reaches nested shadow roots', async () => {
    const shadow = (inner) => `<div><template shadowrootmode="open">${inner}</template></div>`;
    await run(shadow(shadow(FORM)) + OUT);
    handle($('div').shadowRoot.firstChild.shadowRoot.firstChild);
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
  });

  it('drives controls that are tied by form=', async () => {
    await run(
      `<form id="f"></form><p><input form="f" type="search" name="q"></p><p><button form="f">Search</button></p>${OUT}`,
    );
    handle();
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
  });

  it('drives a form-associated custom element', async () => {
    customElements.define(
      'x-box',
      class extends HTMLElement {
        static formAssociated = true;
        constructor() {
          super();
          const internals = this.attachInternals();
          this.attachShadow({ mode: 'open' }).innerHTML = BOX;
          this.shadowRoot.firstChild.oninput = ({ target }) => internals.setFormValue(target.value);
        }
      },
    );
    await run(`<form><x-box name="q"></x-box><button>Search</button></form>${OUT}`);
    handle();
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
  });

  for (const [name, type, react] of [
    ['input', 'input', ({ target }) => show(target.value)],
    ['keyup after 500 ms', 'keyup', ({ target }) => setTimeout(() => show(target.value), 500)],
    ['Enter alone', 'keydown', ({ key, target }) => key === 'Enter' && show(target.value)],
  ]) {
    it(`drives a box with no form that reacts to ${name}`, async () => {
      await run(BOX + OUT);
      $('input').addEventListener(type, react);
      expect(titles(await call('search', LAMP))).to.eql(LAMPS);
    });
  }

  it('still sees a plain list when it is down to one item', async () => {
    await run(`${BOX}<ul>${LAMPS.map((name) => `<li>${name}</li>`).join('')}</ul>`);
    $('input').oninput = () => ($('ul').innerHTML = '<li>Ivory Lamp</li>');
    expect(titles(await call('search', { query: 'ivory' }))).to.eql(['Ivory Lamp']);
  });

  it("prefers results that float over the page to the page's own table", async () => {
    const rows = '<tr><td><a href="/a">Flag</a><td>What it means, in a sentence that runs on a little'.repeat(20);
    await run(`${BOX}<main><table><tr><th>Name<th>Meaning${rows}</table></main><div style="position:fixed"></div>`);
    const hits = LAMPS.map((name) => `<li role="option"><a href="/p">${name}</a>`);
    $('input').oninput = () => ($('div').innerHTML = `<ul role="listbox">${hits.join('')}</ul>`);
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
  });

  it('waits out a spinner', async () => {
    await run(FORM + OUT);
    handle($('form'), (query) => {
      $('#out').innerHTML = '<div class="spinner">Loading…</div>';
      setTimeout(() => show(query), 2300);
    });
    expect(titles(await call('search', LAMP))).to.eql(LAMPS);
  });

  for (const notice of ['Einen Augenblick…', 'Loading']) {
    it(`does not take "${notice}" in the list for a result`, async () => {
      await run(searchForm('onsubmit="return false"') + OUT);
      $('form').addEventListener('submit', () => {
        $('ul').innerHTML = `<li>${notice}`;
        setTimeout(() => show('lamp'), 1200);
      });
      expect(titles(await call('search', { query: 'lamp' }))).to.eql(LAMPS);
    });
  }

  it('presses the link beside a box that does nothing by itself', async () => {
    await run(`<div><input type="search"><a href="javascript:;">Search</a></div>${OUT}`);
    $('a').onclick = () => show($('input').value);
    expect(titles(await call('search', { query: 'lamp' }))).to.eql(LAMPS);
  });

  it('can find nothing twice', async () => {
    await run(BOX + OUT);
    $('input').oninput = ({ target }) => show(target.value);
    for (const query of ['zebra', 'yak']) expect(titles(await call('search', { query }))).to.eql([]);
  });

  it('counts finding nothing as a success', async () => {
    await run(FORM + OUT);
    handle();
    expect(await call('search', { query: 'zebra' })).to.deep.include({
      status: 'succeeded',
      results: { onPage: 0, items: [] },
    });
  });

  it('is not fooled by a clock when the search does nothing', async () => {
    await run(FORM + OUT.replace('<ul', '<time></time><ul'));
    handle($('form'), () => {});
    const timer = setInterval(() => ($('time').textContent = Date.now()), 100);
    afterTest(() => clearInterval(timer));
    expect(failure(await call('search', LAMP))).to.equal('failed effect_not_observed');
  });

  it('names the field that the page puts back', async () => {
    await run(FORM + OUT);
    $('input').oninput = ({ target }) => (target.value = '');
    expect((await call('search', LAMP)).error).to.include({ code: 'effect_not_observed', field: 'query' });
  });

  it('answers when the call replaces its own form, and queues two calls', async () => {
    await run(`<header>${FORM}</header>${OUT}`);
    const redraw = (query) => {
      show(query);
      $('header').innerHTML = FORM;
      handle($('form'), redraw);
    };
    handle($('form'), redraw);
    const answers = await Promise.all([call('search', LAMP), call('search', { query: 'ivory t' })]);
    expect(answers.map(titles)).to.eql([LAMPS, ['Ivory Teapot']]);
  });

  it('stops when it is aborted', async () => {
    await run(FORM + OUT);
    const abort = new AbortController();
    handle($('form'), () => abort.abort());
    const runtime = document[Symbol.for('wcc-capabilities.runtime')];
    expect(failure(await runtime.execute('search', LAMP, abort.signal))).to.equal('failed aborted');
  });

  it('refuses bad input by its field, before touching the page', async () => {
    await run(searchForm('', '<input type="number" name="max" max="9" aria-label="Max">') + OUT);
    let touches = 0;
    for (const type of ['input', 'focusin', 'submit']) $('form').addEventListener(type, () => touches++);
    for (const [input, field] of [
      [{}, 'query'],
      [{ query: null }, 'query'],
      [{ query: 7 }, 'query'],
      [{ query: 'x'.repeat(10_001) }, 'query'],
      [{ ...LAMP, max: 10 }, 'max'],
      [{ ...LAMP, approved: true }, 'approved'],
    ]) {
      expect((await call('search', input)).error).to.include({ code: 'invalid_input', field });
    }
    expect(touches).to.equal(0);
  });
});
