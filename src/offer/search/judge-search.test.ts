import { expect } from '@open-wc/testing';
import { cards, mount, report, searchForm, SIGN_IN } from '../../../test/support/in-page.js';
import { scan } from '../../entries/index.js';

describe('finding searches', () => {
  it('makes one tool of twins, even with duplicate ids', () => {
    const twin = searchForm('id="s" action="/search"');
    expect(report(`<div hidden>${twin}</div>${twin}`).names).to.eql(['search']);
  });

  it('does not take the copies of a search in three parts of the layout for the controls of three results', () => {
    const part = '<li><a href="/">Home</a> <form action="/find"><input name="q"><button>Search</button></form>';
    expect(report(`<ul>${part.repeat(3)}</ul>`).names).to.include('search');
  });

  it('keeps different searches apart, and names the second by what it searches', () => {
    const people = '<form action="/people"><input name="q" aria-label="Search people"><button>Go</button></form>';
    expect(report(searchForm() + people).names).to.eql(['search', 'search_people']);
  });

  it('refuses a form whose buttons cannot be told apart', () => {
    const buttons = '<button name="a">Alpha</button><button name="b">Beta</button>';
    expect(report(`<form><input type="search" name="q">${buttons}</form>`).codes).to.eql(['ambiguous']);
  });

  for (const word of 'Search Buscar Pesquisar Rechercher Suchen Cerca Zoeken Szukaj Поиск Ara بحث 検索 搜索 검색'.split(
    ' ',
  )) {
    it(`knows the word ${word}`, () => {
      expect(report(`<form action="/x"><input name="z"><button>${word}</button></form>`).names).to.eql(['search']);
    });
  }

  it('goes by structure in a language that is not listed', () => {
    expect(report('<search><form><input name="z"><button>Tafuta</button></form></search>').names).to.eql(['search']);
  });

  it('gives the same tools for markup as people really write it', () => {
    const clean =
      report(`<form action="/s" method="get"><label for="q">Search</label><input id="q" type="text" name="q">
      <label>Size <select name="s"><option>S</option><option>Very large</option></select></label><input type="submit" value="Go"></form>`);
    const messy =
      report(`<BASE HREF="/"><FORM ACTION=" s " METHOD=GET><LABEL FOR=q>\n\tSEARCH&nbsp;:</LABEL><INPUT ID=q TYPE=TEXT NAME=q>
      <LABEL>Size&nbsp;<SELECT NAME=s><OPTION> S <OPTION>Very\r\n  large</SELECT></LABEL><INPUT TYPE=SUBMIT VALUE=Go>`);
    expect(clean.names).to.eql(['search']);
    expect(messy.capabilities).to.eql(clean.capabilities);
  });

  it('keeps the links and results of a page that is one POST form', () => {
    const { names, codes } = report(
      `<form method="post"><input type="hidden" name="__VIEWSTATE"><input name="ctl00$Main$q" aria-label="Search"><button>Go</button><main>${cards()}</main></form>`,
      { postSearch: true },
    );
    expect(names).to.eql(['open_result', 'navigate']);
    expect(codes).to.eql(['not_get']);
  });
});

describe('what is never a search or filter', () => {
  const toDos = ['Sort the mail', 'Find the keys', 'Pay rent'].map(
    (task) => `<li><label><input type="checkbox">${task}</label>`,
  );
  const status = () => '<select aria-label="Status"><option>All good<option>Broken</select>';
  for (const [name, [markup, code]] of Object.entries({
    'a sign-in form': [SIGN_IN, 'credentials'],
    'a recovery form that says find': [
      '<form action="/forgot"><input name="email"><button>Find my account</button></form>',
      'credentials',
    ],
    'a payment form': ['<form><input autocomplete="cc-number" name="q"><button>Search</button></form>', 'payment'],
    'a form with no method and no evidence': ['<form><input name="title"><button>OK</button></form>', 'no_evidence'],
    'a GET newsletter form': ['<form><input type="email" name="e"><button>Subscribe</button></form>', 'changes_state'],
    formmethod: ['<form><input type="search" name="q"><button formmethod="POST">Search</button></form>', 'post_search'],
    'a hidden _method': [searchForm('', '<input type="hidden" name="_method" value="delete">'), 'changes_state'],
    'hx-post': [searchForm('hx-post="/s"'), 'post_search'],
    'a secret among the filters, with no form': [
      `<div class="filters"><input aria-label="API key"></div>${cards()}`,
      'credentials',
    ],
    'a card number among the filters, with no form': [
      `<div class="filters"><input aria-label="Card number"></div>${cards()}`,
      'payment',
    ],
    'a filter whose markup posts': [
      `<div class="filters"><select aria-label="Kind" hx-post="/kind"><option>All<option>Lamp</select></div>${cards()}`,
      'not_get',
    ],
    'a settings toggle': [
      `<section class="settings"><label><input type="checkbox">Sort by date</label></section>${cards()}`,
      'setting',
    ],
    'a box that finds somebody to invite': [
      '<form><input type="search" name="q"><button>Invite</button></form>',
      'changes_state',
    ],
    'a Watch button among the filters': [
      `<div class="filters"><button aria-pressed="false">Watch</button></div>${cards()}`,
      'setting',
    ],
    'a menu whose links each name a page by a bare parameter': [
      `${cards()}<h2>Tools</h2><p><a href="?import">Import</a> <a href="?dump=">Export</a> <a href="/logout">Bye</a></p>`,
      'signs_out',
    ],
    'a chat box': [`${cards()}<div><input placeholder="Type a message"><button>Send</button></div>`, 'no_evidence'],
    'a new-item box and to-do checkboxes': [
      `<input placeholder="What needs to be done?"><ul>${toDos.join('')}</ul>`,
      'no_evidence',
    ],
    "a drop-down's own search box": [
      `${cards()}<div role="listbox"><input type="search" placeholder="Search labels"></div>`,
      'no_evidence',
    ],
    'a box that ticks every row': [
      `<div class="filters"><input type="checkbox" title="Select all"></div>${cards()}`,
      'row_control',
    ],
    'a bid form that is sent by script': [
      `<form><label>Your price <input type="number"></label><button>Make offer</button></form>${cards()}`,
      'no_evidence',
    ],
    "a ticket's category, above related tickets": [
      `<label>Category <select><option>Bug<option>Idea</select></label><h2>Related</h2>${cards()}`,
      'no_evidence',
    ],
    'a delivery type below a basket': [
      `${cards()}<label>Delivery type <select><option>Van<option>Post</select></label>`,
      'no_evidence',
    ],
    'a status select in each row': [cards(undefined, status), 'row_control'],
    'a field whose second label is destructive': [
      `<div class="filters"><label for="x">In stock</label><label for="x">Delete all items</label><input type="checkbox" id="x"></div>${cards()}`,
      'changes_state',
    ],
    'a go-to select that can sign out': [
      `<div class="filters"><select aria-label="Category"><option value="/a">Lamps<option value="/logout">Bye</select></div>${cards()}`,
      'changes_state',
    ],
  })) {
    it(name, () => {
      const { names, codes } = report(markup);
      expect(names.filter((tool) => /search|filter/.test(tool))).to.eql([]);
      expect(codes).to.include(code);
    });
  }

  it('leaves out a honeypot and a box that remembers, but keeps a styled checkbox', () => {
    const { properties, codes } = report(
      searchForm(
        '',
        `<input name="website" aria-label="Website" style="position:absolute;left:-9999px">
        <input name="town" aria-label="Town" style="position:absolute;right:-9999px">
        <label><input type="checkbox" name="keep"> Remember these settings</label>
        <input type="checkbox" id="new" name="new" style="position:absolute;opacity:0"><label for="new">New only</label>`,
      ),
    );
    expect(properties('search')).to.have.keys('query', 'new_only');
    expect(codes).to.have.members(['hidden', 'setting']);
  });
});

describe("a filter's choices", () => {
  it('stay on offer on a page whose search has found nothing', () => {
    mount(searchForm('', '<select name="city" aria-label="City"><option>Lima<option>Oslo</select>'), '/shop?q=zebra');
    expect(scan().capabilities.map(({ name }) => name)).to.include('filter');
  });

  it('stay on offer once the only link that sets a value is in force', () => {
    mount(
      `<h2>State</h2><p><a href="?">All</a> <a href="?state=open">Open</a></p><main>${cards()}</main>`,
      '/shop?state=open',
    );
    expect(scan().capabilities.find(({ name }) => name === 'filter')?.inputSchema.properties).to.have.keys(
      'state',
      'clear',
    );
  });

  const links = '<a href="?city=1">Lima</a><a href="?city=2">Oslo</a>';
  for (const [name, markup] of Object.entries({
    'without the options that are hidden': `<select aria-label="Filter by city"><option>Lima<option>Oslo<option hidden>A
      <option style="display:none">B<optgroup hidden><option>C</select>`,
    'without the counts in small print': `<fieldset class="filters"><legend>City</legend>
      <label><input type="radio" name="c">Lima <small>1 204</small></label><label><input type="radio" name="c">Oslo</label></fieldset>`,
    'from links under a line that can clear them': `<p><b>City <span>2</span></b> <a href="?">✖</a></p><p>${links}</p>`,
    'from links in a closed drop-down': `<div><button aria-controls="menu">City</button><hr><hr><hr><hr><hr><hr><hr>
      <div id="menu" hidden>${links}</div></div>`,
  })) {
    it(`are listed ${name}`, () => {
      expect(report(`${markup}<main>${cards()}</main>`).properties('filter')?.city?.enum).to.eql(['Lima', 'Oslo']);
    });
  }
});
