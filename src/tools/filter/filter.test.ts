import { expect } from '@open-wc/testing';
import {
  $,
  call,
  failure,
  LAMPS,
  NAMES,
  OUT,
  pageProperties,
  run,
  show,
  titles,
} from '../../../test/support/in-page.js';

const KINDS = ['All', 'Lamp', 'Teapot'];
const panel = (controls) => run(`<aside aria-label="Filters">${controls}</aside>${OUT}`);
const each = (render) => KINDS.map(render).join('');

/** Makes a click choose one of the elements, as a widget's script would. */
function choosing(selector, state) {
  const all = [...document.querySelectorAll(selector)];
  for (const element of all) {
    element.onclick = () => {
      for (const other of all) other.setAttribute(state, other === element);
      show(element.textContent);
    };
  }
}

describe('filter, in place', () => {
  for (const [group, role, state] of [
    ['radiogroup', 'radio', 'aria-checked'],
    ['listbox', 'option', 'aria-selected'],
    ['tablist', 'tab', 'aria-selected'],
  ]) {
    it(`drives a ${group}`, async () => {
      await panel(
        `<div role="${group}" aria-label="Kind">${each((kind) => `<div role="${role}" ${state}="${kind === 'All'}">${kind}</div>`)}</div>`,
      );
      choosing(`[role=${role}]`, state);
      const answer = await call('filter', { kind: 'lamp' });
      expect([titles(answer), answer.values]).to.eql([LAMPS, { kind: 'Lamp' }]);
    });
  }

  for (const [markup, state] of [
    ['<div role="checkbox" aria-checked="false">Lamp</div>', 'aria-checked'],
    ['<button aria-pressed="false">Lamp</button>', 'aria-pressed'],
  ]) {
    it(`drives ${state}`, async () => {
      await panel(markup);
      choosing(`[${state}]`, state);
      expect(titles(await call('filter', { lamp: true }))).to.eql(LAMPS);
    });
  }

  it('drives a combobox whose choices exist only while it is open', async () => {
    await panel(
      '<div role="combobox" tabindex="0" aria-label="Kind" aria-expanded="false" aria-controls="list">All</div><div id="popup"></div>',
    );
    const box = $('[role=combobox]');
    const close = () => ((box.ariaExpanded = 'false'), $('#popup').replaceChildren());
    box.onclick = () => {
      box.ariaExpanded = 'true';
      $('#popup').innerHTML = `<ul role="listbox" id="list">${each((kind) => `<li role="option">${kind}</li>`)}</ul>`;
      $('#list').onclick = ({ target }) => (show((box.textContent = target.textContent)), close());
      $('#list').onkeydown = close;
    };
    expect((await call('filter', { kind: 'Sofa' })).error.allowed).to.have.members(KINDS);
    expect(titles(await call('filter', { kind: 'Lamp' }))).to.eql(LAMPS);
  });

  it('drives a combobox that shows its value beside its input, and its options beside its listbox', async () => {
    await panel(`<div><span><input role="combobox" readonly aria-label="Kind" aria-controls="list" style="position:absolute;opacity:0"></span>
      <span class="value">All</span></div><div id="popup"></div>`);
    $('input').onclick = () =>
      ($('#popup').innerHTML =
        `<div role="listbox" id="list" style="height:0;overflow:hidden"><div role="option">All</div></div>
        ${each((kind) => `<div aria-selected="false">${kind}</div>`)}`);
    $('#popup').onclick = ({ target }) => show(($('.value').textContent = target.textContent));
    const answer = await call('filter', { kind: 'Lamp' });
    expect([titles(answer), answer.values]).to.eql([LAMPS, { kind: 'Lamp' }]);
  });

  it('offers a select once, and not the widget that stands in for it', async () => {
    const wcc =
      await panel(`<label for="kind">Kind</label><select id="kind" hidden>${each((kind) => `<option>${kind}`)}</select>
      <div><input role="combobox" aria-label="Kind"></div>`);
    expect(pageProperties(wcc.report().capabilities[0])).to.eql({ kind: { type: 'string', enum: KINDS } });
  });

  it("keeps a checkbox's count out of its name", async () => {
    const wcc = await panel(
      '<label><input type="checkbox"><span>Lamp</span><span class="facet-count">34</span></label>',
    );
    expect(pageProperties(wcc.report().capabilities[0])).to.have.all.keys('lamp');
  });

  it('sorts by a heading whose inner wrapper takes the press and shows the direction', async () => {
    const rows = (names) => names.map((name) => `<tr><td>${name}<td>New`).join('');
    await run(`<table><thead><tr><th><div class="sortable">Name</div><th>State<tbody>${rows(NAMES)}</table>`);
    $('.sortable').onclick = ({ target }) => {
      const isAscending = !target.matches('.asc');
      target.className = `sortable ${isAscending ? 'asc' : 'desc'}`;
      $('tbody').innerHTML = rows(isAscending ? NAMES.toSorted() : NAMES.toSorted().reverse());
    };
    expect(titles(await call('filter', { sort: 'Name', order: 'descending' }))[0]).to.equal('Olive Teapot');
  });

  it('drives a button that opens a listbox, which waits for the pointer to move', async () => {
    await panel('<button aria-haspopup="listbox" aria-label="Kind">All</button><div id="popup"></div>');
    $('button').onclick = () =>
      ($('#popup').innerHTML = `<ul role="listbox">${each((kind) => `<li role="option">${kind}</li>`)}</ul>`);
    $('#popup').onpointermove = ({ target, clientY }) =>
      clientY > 0 && (target.onpointerup = () => show(($('button').textContent = target.textContent)));
    expect(titles(await call('filter', { kind: 'Lamp' }))).to.eql(LAMPS);
  });

  it('drives a slider', async () => {
    await panel(
      '<div role="slider" tabindex="0" aria-label="Count" aria-valuemin="1" aria-valuemax="12" aria-valuenow="12">Count</div>',
    );
    const slider = $('[role=slider]');
    slider.onkeydown = ({ key }) =>
      show(NAMES.slice(0, (slider.ariaValueNow = Number(slider.ariaValueNow) + (key === 'ArrowLeft' ? -1 : 1))));
    expect(titles(await call('filter', { count: 3 }))).to.eql(NAMES.slice(0, 3));
  });

  it('drives contenteditable', async () => {
    await panel('<div contenteditable role="textbox" aria-label="Brand"></div>');
    $('[role=textbox]').oninput = ({ target }) => show(target.textContent);
    expect(titles(await call('filter', { brand: 'lamp' }))).to.eql(LAMPS);
  });

  it('sets what is given and keeps the rest', async () => {
    await panel(`<label>Kind <select>${each((kind) => `<option>${kind}`)}</select></label>
      <fieldset><legend>Colours</legend>${['Amber', 'Ivory', 'Olive'].map((colour) => `<label><input type="checkbox" name="c" value="${colour}">${colour} (3)</label>`).join('')}</fieldset>`);
    $('aside').onchange = () => {
      const colours = [...document.querySelectorAll(':checked[name=c]')].map(({ value }) => value);
      show(
        NAMES.filter(
          (name) => name.includes($('select').value) && (!colours.length || colours.includes(name.split(' ')[0])),
        ),
      );
    };
    await call('filter', { kind: 'Lamp' });
    const answer = await call('filter', { colours: ['Amber', 'Olive'] });
    expect([titles(answer), answer.values]).to.eql([
      ['Amber Lamp', 'Olive Lamp'],
      { kind: 'Lamp', colours: ['Amber', 'Olive'] },
    ]);
  });

  it('sorts a table by a heading, in either order', async () => {
    await run('<table><thead><tr><th aria-sort="none"><button>Name</button><th>Price<tbody></table>');
    const draw = (names) => ($('tbody').innerHTML = names.map((name) => `<tr><td>${name}<td>€1`).join(''));
    draw([LAMPS[1], LAMPS[0], LAMPS[3], LAMPS[2]]);
    $('button').onclick = () =>
      draw(
        ($('th').ariaSort = $('th').ariaSort === 'ascending' ? 'descending' : 'ascending') === 'ascending'
          ? LAMPS
          : LAMPS.toReversed(),
      );
    expect(titles(await call('filter', { sort: 'Name', order: 'descending' }))).to.eql(LAMPS.toReversed());
  });

  describe('on a table that does not mark how it is sorted', () => {
    /** Its second heading sorts up and down by turns. */
    async function unmarked(values, valueOf) {
      await run('<table><thead><tr><th><button>Name</button><th><button id="hit">Value</button><tbody></table>');
      const draw = (rows) => ($('tbody').innerHTML = rows.map((row) => `<tr><td>${row[0]}<td>${row[1]}`).join(''));
      const rows = LAMPS.map((name, index) => [name, values[index]]);
      let direction = -1;
      draw(rows);
      $('#hit').onclick = () => {
        direction = -direction;
        draw(rows.toSorted((a, b) => direction * (valueOf(a[1]) - valueOf(b[1]))));
      };
    }
    const column = ({ results }) => results.items.map(({ fields }) => fields.Value);

    it('reads the direction from the values', async () => {
      await unmarked(['€90.50', '€1,200.00', '€9.00', '€90.25'], (text) => text.replace(/[€,]/g, ''));
      const rising = ['€9.00', '€90.25', '€90.50', '€1,200.00'];
      expect(column(await call('filter', { sort: 'Value', order: 'descending' }))).to.eql(rising.toReversed());
      expect(column(await call('filter', { sort: 'Value', order: 'descending' }))).to.eql(rising.toReversed());
      expect(column(await call('filter', { sort: 'Value', order: 'ascending' }))).to.eql(rising);
    });

    it('claims no direction for sizes in several units', async () => {
      const sizes = ['900 KB', '20 MB', '3 GB', '1 TB'];
      await unmarked(sizes.toSorted(), (size) => sizes.indexOf(size));
      expect(failure(await call('filter', { sort: 'Value', order: 'ascending' }))).to.equal(
        'failed effect_not_observed',
      );
    });

    it('claims no direction that the values do not show', async () => {
      await unmarked(['May 2020', 'January 2020', 'April 2020', 'June 2020'], Date.parse);
      expect(failure(await call('filter', { order: 'descending' }))).to.equal('refused invalid_input');
      expect((await call('filter', { sort: 'Value', order: 'descending' })).error).to.include({
        code: 'effect_not_observed',
        field: 'order',
      });
    });
  });

  it('waits for the results that fade out to leave', async () => {
    await panel(`<label>Kind <select><option>All${each((kind) => `<option>${kind}`)}</select></label>`);
    $('select').onchange = () => {
      for (const item of document.querySelectorAll('.card'))
        if (!item.textContent.includes('Lamp')) item.animate({ opacity: 0.1 }, 900).onfinish = () => item.remove();
      $('.cards').prepend($('.cards').lastElementChild);
    };
    expect(titles(await call('filter', { kind: 'Lamp' }))).to.eql(LAMPS);
  });

  it('finds the choices of a 3,000-option select through describe_page', async () => {
    await panel(
      `<select aria-label="Town">${Array.from({ length: 3000 }, (_, index) => `<option>Town ${index}`).join('')}</select>`,
    );
    $('select').onchange = () => show(LAMPS);
    expect((await call('describe_page', { query: 'town 2999' })).controls[0].choices).to.eql(['Town 2999']);
    expect((await call('filter', { town: 'Twn 2999' })).error.allowed[0]).to.equal('Town 2999');
    expect(titles(await call('filter', { town: 'Town 2999' }))).to.eql(LAMPS);
  });
});
