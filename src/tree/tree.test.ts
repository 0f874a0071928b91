import { expect } from '@open-wc/testing';
import { $, call, cards, NAMES, OUT, report, run, show, titles, until } from '../../test/support/in-page.js';

const panel = (controls) => `<aside aria-label="Filters">${controls}</aside>${OUT}`;
const filterIn = (controls) => report(panel(controls)).properties('filter');
const wrapped = (markup, count) => '<div>'.repeat(count) + markup + '</div>'.repeat(count);

async function textOf(markup) {
  await run(`<main><h1>Page</h1>${markup}</main>`);
  return (await call('read_page', { maxChars: 12_000 })).text.replace('# Page\n', '');
}

it('offers a checkbox among the filters, however many wrappers it has', () => {
  const box = '<label><input type="checkbox"> Gift wrap</label>';
  for (const count of [0, 5, 6, 40])
    expect(report(`<div class="filters">${wrapped(box, count)}</div>${cards()}`).properties('filter')).to.have.keys(
      'gift_wrap',
    );
});

it('turns the page by a pager with no roles, and takes no rating for one', async () => {
  const row = (labels) =>
    `<div id="row">${labels.map((label) => `<span style="cursor: pointer" ${label === 1 ? 'class="active"' : ''}>${label}</span>`).join(' ')}</div>`;
  expect(report(`<main>${cards()}${row([1, 2, 3, 4, 5])}</main>`).names).not.to.include('go_to_page');
  await run(`<main><div id="out">${cards(NAMES.slice(0, 6))}</div>${row([1, 2, '›'])}</main>`);
  $('#row').onclick = () => {
    show(NAMES.slice(6));
    $('#row').children[1].className = 'active';
    $('#row').children[0].className = '';
  };
  expect(titles(await call('go_to_page', { page: 'next' }))).to.eql(NAMES.slice(6));
});

describe('what is hidden or excluded', () => {
  const WAYS = {
    excluded: 'data-wcc="ignore"',
    removed: 'hidden',
    transparent: 'style="opacity: 0; transition: opacity 1s"',
    blurred: 'aria-hidden="true" style="filter: blur(5px)"',
  };
  for (const [way, attributes] of Object.entries(WAYS)) {
    it(`reaches no schema or answer when it is ${way}`, async () => {
      const secret = `<span ${attributes}>Zzhidden</span>`;
      const group = /excluded|removed/.test(way)
        ? `<optgroup label="Zzhidden" ${attributes}><option>Zzhidden</optgroup>`
        : '';
      const wcc = await run(`<aside aria-label="Filters">
        <label>${secret} Kind <select><option>All<option>Lamp${group}</select></label>
        <button aria-haspopup="menu">${secret} Brand</button>
        <h4>Colour ${secret}</h4><label><input type="checkbox">Red ${secret}</label><label><input type="checkbox">Blue</label>
        <h4>Size</h4><ul><li><a href="?size=s">${secret} Small</a><li><a href="?size=l">Large</a><li ${attributes}><a href="?size=z">Zzhidden</a></ul>
        <p>${secret}</p><input type="number" aria-describedby="none"></aside>
        <nav><a href="/about">About ${secret}</a><a href="/help"><i ${attributes} title="Zzhidden"></i><i title="Help"></i></a></nav>
        <main><h1>Shop ${secret}</h1>${cards(NAMES, () => secret)}</main>`);
      const said = JSON.stringify([
        wcc.report(),
        await call('read_results'),
        await call('read_page', { whole: true, maxChars: 12_000 }),
        ...(await Promise.all(['overview', 'links', 'refused'].map((section) => call('describe_page', { section })))),
      ]);
      expect(said).to.contain('"brand"').and.contain('"colour"').and.contain('"size"');
      expect(/.{0,80}zzhidden/i.exec(said)?.[0]).to.equal(undefined);
    });
  }

  for (const [way, attributes] of Object.entries(WAYS)) {
    it(`names no control from inside a wrapper that is ${way}`, () => {
      const hide = (markup) => `<div ${attributes}>${markup}</div>`;
      const boxes = '<label><input type="checkbox">Red</label><label><input type="checkbox">Blue</label>';
      const links = '<div><a href="?size=s">Small</a></div><div><a href="?size=l">Large</a></div>';
      const select = '<select id="kind" name="kind"><option>All<option>Lamp</select>';
      for (const controls of [
        hide('<span>Zzhidden</span>') + select,
        hide('<label for="kind">Zzhidden</label>') + select,
        `<div>${hide('<h4>Zzhidden</h4>')}${boxes}</div>`,
        `<div>${hide('<h4>Zzhidden</h4>')}<div>${links}</div></div>`,
        `<h4>Size</h4><div>${links}${hide('<a href="?size=z">Zzhidden</a>')}${hide('<b>Zzhidden</b>')}</div>`,
      ])
        expect(JSON.stringify(report(panel(controls + '<input type="checkbox" aria-label="Sale">'))), controls)
          .to.contain('"sale"')
          .and.not.match(/zzhidden/i);
    });
  }

  it('does not include what waits further down to fade in', async () => {
    const style = 'margin-top: 3000px; opacity: 0; transform: translateY(20px); transition: all 1s';
    expect(await textOf(`<p style="${style}">Made of glass</p>`)).to.equal('Made of glass');
  });
});

describe('names', () => {
  const choicesIn = (options) => filterIn(`<select aria-label="Kind">${options}</select>`).kind.enum;

  it('keep a year, and drop a count', () => {
    expect(choicesIn('<option>Dune (1984)<option>Dune (2021)')).to.eql(['Dune (1984)', 'Dune (2021)']);
    expect(choicesIn('<option>Red (1984)<option>Blue (12)')).to.eql(['Red', 'Blue']);
  });

  it('tell equal choices apart by their groups', () => {
    const groups = ['Climbing', 'Sailing'].map((name) => `<optgroup label="${name}"><option>Ropes</optgroup>`);
    expect(choicesIn(groups.join(''))).to.eql(['Ropes (Climbing)', 'Ropes (Sailing)']);
  });

  it('leave out a value or a count, and are spelt in Latin letters', () => {
    const boxes = ['Thai', 'Greek'].map((name) => `<label><input type="checkbox">${name} <b>4</b></label>`).join('');
    const properties = filterIn(`<label>Цена: 100 <input type="range"></label><h4>Cuisine 6</h4>${boxes}
      <label>Страна <select><option>Все<option>Чили</select></label>`);
    expect(properties).to.have.keys('price', 'cuisine', 'strana');
    expect(properties.cuisine.items.enum).to.eql(['Thai', 'Greek']);
  });
});

describe('read_page', () => {
  const CLIPPED = 'style="position: absolute; clip: rect(0, 0, 0, 0)"';
  for (const [name, markup, text] of [
    [
      'a clipped switch',
      `<label><span ${CLIPPED}><input type="checkbox" role="switch" checked></span>Alerts</label>`,
      '[x] Alerts',
    ],
    ['an ARIA switch', '<button role="switch" aria-checked="false" aria-label="Alerts"></button>', '[ ] Alerts'],
    [
      'a drawn slider',
      '<svg><g role="slider" aria-label="Heat" aria-valuenow="21"><circle r="9"/></g></svg>',
      'Heat: 21',
    ],
    [
      "what a day's label adds",
      '<table><tr><td aria-label="Monday 2 March">2<td aria-label="Tuesday 3 March, booked">3</table>',
      '| 2 | 3 (booked) |',
    ],
    ['stars whose link has a title', '<p><a href="/reviews" title="4.5 out of 5"><i>★★★★☆</i></a></p>', '4.5 out of 5'],
    ['a fraction of sup and sub', '<p>1<sup>3</sup>&frasl;<sub>4</sub> cups</p>', '1 3/4 cups'],
    [
      'a stacked fraction',
      '<p>1<span style="display: inline-block"><span style="display: block">3</span><span style="display: block; border-top: 1px solid">4</span></span> cups</p>',
      '1 3/4 cups',
    ],
    ['MathML', '<p><math><mn>1</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math> cups</p>', '1 3/4 cups'],
    ['words under ruby', '<p><ruby>東<rt>とう</rt>京<rt>きょう</rt></ruby>に行く</p>', '東京に行く'],
    [
      'blocks that styles sort',
      '<div style="display: grid"><p style="order: 2">Second</p><p>First</p></div>',
      'First\nSecond',
    ],
    [
      "a carousel's slides once",
      `<div><p aria-hidden="true" class="cloned">Three</p><p>One</p><p aria-hidden="true">Two</p><p aria-hidden="true">Three</p><p inert>One</p></div>`,
      'One\nTwo\nThree',
    ],
    [
      'a table of lines as code',
      `<table>${['if a:', '    b()'].map((line, index) => `<tr><td>${index + 1}<td style="white-space: pre">${line}`).join('')}</table>`,
      '```\nif a:\n    b()\n```',
    ],
  ])
    it(`gives ${name}`, async () => expect(await textOf(markup)).to.equal(text));

  it('reads a frame of this site, without what is hidden, excluded or typed there', async () => {
    const inner = "<p>Made of glass</p><p hidden>No</p><p data-wcc='ignore'>No</p><input value='No'>";
    await run(
      `<main><h1>Page</h1><iframe srcdoc="${inner}"></iframe><iframe title="Editor" srcdoc="<body contenteditable>No"></iframe></main>`,
    );
    await until(() => [...document.querySelectorAll('iframe')].every((frame) => frame.contentDocument.body?.innerText));
    expect((await call('read_page')).text).to.equal('# Page\nMade of glass\n[Frame, not read: Editor]');
  });
});

describe('read_results', () => {
  it("gives a cell's value that is on a button, and no command", async () => {
    const rows = NAMES.map((name) => `<tr><td>${name}<td><button>Active</button><td><button>Delete</button>`);
    await run(`<table><tr><th>Name<th>State<th>Actions${rows.join('')}</table>`);
    expect((await call('read_results')).results.items[0].fields).to.eql({ State: 'Active' });
  });

  it('gives each event the day that it is under', async () => {
    const days = ['Monday', 'Tuesday'].map(
      (day, index) => `<section><h2>${day}</h2>${cards(NAMES.slice(index * 3, index * 3 + 3))}</section>`,
    );
    await run(`<main>${days.join('')}</main>`);
    const { items } = (await call('read_results')).results;
    expect(items.map(({ group }) => group).join()).to.equal('Monday,Monday,Monday,Tuesday,Tuesday,Tuesday');
  });

  it('follows the order that styles give', async () => {
    await run(OUT);
    $('ul').style.display = 'grid';
    $('li:last-child').style.order = -1;
    expect(titles(await call('read_results')).slice(0, 2)).to.eql([NAMES.at(-1), NAMES[0]]);
  });
});

describe('a large panel', () => {
  const many = (count, draw) => Array.from({ length: count }, (_, index) => draw(index)).join('');
  const boxes = (count) => many(count, (index) => `<label><input type="checkbox" name="tag">Tag ${index}x</label>`);
  const SEARCH = '<input type="search" aria-label="Search">';

  it('keeps a facet of 301 links', () =>
    expect(
      filterIn(`<h4>Town</h4><ul>${many(301, (id) => `<li><a href="?town=${id}">Town ${id}x</a>`)}</ul>`),
    ).to.have.keys('town'));

  it('keeps 2,000 checkboxes, and the search after them', async () => {
    const wcc = await run(`${panel(`<fieldset><legend>Tag</legend>${boxes(2000)}</fieldset>`)}${SEARCH}`);
    expect(wcc.report().capabilities.map(({ name }) => name)).to.include('search');
    expect(wcc.report().partial).to.equal(undefined);
    expect(JSON.stringify(await call('describe_page', { query: 'Tag 1999x' }))).to.contain('Tag 1999x');
  });

  it('says so past the limit on choices, and still keeps the search', () => {
    const { names, partial } = report(`${panel(`<fieldset><legend>Tag</legend>${boxes(5100)}</fieldset>`)}${SEARCH}`);
    expect([names.includes('search'), partial]).to.eql([true, true]);
  });
});

it('takes no badge for the title of a row', async () => {
  const rows = NAMES.map(
    (name, index) => `<li><p>${name}</p><p>€5</p><strong>${index % 4 ? 'Approved' : 'Sold out'}</strong>`,
  );
  await run(`<ul class="results">${rows.join('')}</ul>`);
  expect(titles(await call('read_results', { maxChars: 12_000 }))).to.eql(NAMES);
});

it('offers a search button that stands beside a withheld switch, and not one beside a withheld box', () => {
  const namesBeside = (other) => report(`<header><div><div><button>Search</button></div></div>${other}</header>`).names;
  expect(namesBeside('<button role="switch" aria-checked="false" title="Dark theme"></button>')).to.eql(['search']);
  expect(namesBeside('<input aria-label="Card number" autocomplete="cc-number">')).to.eql([]);
});

it("takes an article's links for no results, and still offers a form of facets beside them", () => {
  const links = NAMES.slice(0, 4).map((name) => `<li><a href="/p/${name}">${name}</a></li>`);
  const { names } =
    report(`<form method="get" action="/stock"><select name="c"><option>All kinds<option>Lamp</select><button>Go</button></form>
    <article><h1>On glass</h1>${`<p>${'Glass is made of sand. '.repeat(12)}</p>`.repeat(4)}<ul>${links.join('')}</ul></article>`);
  expect(names).to.include('filter').and.not.include('open_result');
});

it("reads an editor's values beside a date of expiry, and none of a card form's", async () => {
  const form = (more) =>
    `<form method="post"><label>Price <input type="number" value="153.99"></label><label>Expiry date <input name="expire_at"></label>${more}</form>`;
  expect(await textOf(form(''))).to.contain('153.99');
  expect(await textOf(form('<label>Card number <input name="card_number"></label>'))).not.to.contain('153.99');
});
