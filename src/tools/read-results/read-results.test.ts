import { expect } from '@open-wc/testing';
import { $, call, card, cards, LAMPS, NAMES, run, titles } from '../../../test/support/in-page.js';

const links = (count, word) =>
  Array.from({ length: count }, (_, index) => `<li><a href="/${word}/${index}">${word} ${index}</a>`).join('');
const linked = (tag) => (name) => `<${tag}><a href="/p/${NAMES.indexOf(name)}">${name}</a></${tag}>`;
const tile = (name) => `<div class="card"><a href="/maker">Acme</a>${linked('b')(name)}<p>£20</p><p>In stock</p></div>`;
const table = (cells) => `<table><tr><th>First<th>Second${NAMES.map((name) => `<tr>${cells(name)}`).join('')}</table>`;
const read = async (markup, input = { maxChars: 12000 }) => (await run(markup), call('read_results', input));

const rowsIn = ({ items, titleColumn }) => items.map(({ title, fields }) => ({ [titleColumn]: title, ...fields }));

describe('read_results', () => {
  for (const [name, markup] of Object.entries({
    'beside 50 category links, and above footer columns': `<div><ul>${links(50, 'Category')}</ul></div><div>${cards()}</div><footer><ul>${links(20, 'About')}</ul></footer>`,
    'outside main': `<main><h1>Shop</h1><p>Welcome</p></main><section>${cards()}</section>`,
    'with an advert and a pager link among them': cards()
      .replace('</li>', '</li><li class="card"><span>Sponsored</span><h3><a href="/ad">Casino</a></h3></li>')
      .replace('</ul>', '<li class="card"><a href="?page=2">Next</a></li></ul>'),
    'whose tags vary': `<div>${NAMES.map((each, index) => card(each).replaceAll(/\bli\b/g, ['div', 'article', 'section'][index % 3])).join('')}</div>`,
    'split over sibling lists': cards(NAMES.slice(0, 4)) + cards(NAMES.slice(4, 8)) + cards(NAMES.slice(8)),
    'grouped under headings': `<div>${[0, 3, 6, 9].map((start) => `<div class="group"><h2>${NAMES[start][0]}</h2>${cards(NAMES.slice(start, start + 3))}</div>`).join('')}</div>`,
    'as bare links under their initials': `<div>${[0, 3, 6, 9]
      .map(
        (start) =>
          `<div><h3>${NAMES[start][0]}</h3><ul>${NAMES.slice(start, start + 3)
            .map(linked('li'))
            .join('')}</ul></div>`,
      )
      .join('')}</div>`,
    'in the columns of two rows': [0, 6]
      .map((start) => NAMES.slice(start, start + 6).map((name) => `<div class="col">${tile(name)}</div>`))
      .map((columns) => `<div class="row">${columns.join('')}</div>`)
      .join(''),
    'in a grid of bare cells, under its headings': `<div><div>Name</div><div>About</div>
      ${NAMES.map((name) => `${linked('div')(name)}<div><p>Made by hand.</p></div>`).join('')}</div>`,
    'after a picture that is a link': `<ul>${NAMES.map((name, id) => `<li><a href="/log/${id}"><img alt="Earlier revisions"></a> ${linked('span')(name)}`).join('')}</ul>`,
    'after a link to their owner': table((name) => `<td><a href="/team">The team</a></td>${linked('td')(name)}`),
    'before a link to their history': table(
      (name) => `${linked('td')(name)}<td><a href="/p/${NAMES.indexOf(name)}/log">Changes</a>`,
    ),
    'under the heading Name': table(
      (name) => `<td><a href="/u/${name}">Maker of ${name}</a></td>${linked('td')(name)}`,
    ).replace('Second', 'Name'),
    'as one table each, with many links': `<div>${NAMES.map((name) => `<table><tr>${linked('td')(name)}<td>${'<a href="/u">u</a> '.repeat(5)}<td>20:43</table>`).join('')}</div>`,
    'after a command that every row has': table((name) => `<td><a href="/do" data-post="copy">Copy</a><td>${name}`),
    'below a hint about finding nothing': `<main><p>If you didn't find it, try again.</p>${cards()}</main>`,
    'whose titles begin with their owner': cards()
      .replaceAll('<h3>', '<h3><a href="/p">The owning organisation</a> / ')
      .replaceAll('href="/p/', 'href="/p/n'),
    'inside page-layout wrappers': `<div class="container"><div class="row"><div class="col"><h2>Shop</h2><p>All that we make, by hand, in our own workshop.</p><a href="/a"><img alt="">About</a></div></div>
      <div class="row"><div class="col"><h2>Products</h2>${cards()}</div></div><div class="row"><div class="col"><h2>Visit us</h2><p>We are open every day from nine until five. <a href="/map">Map</a></p></div></div></div>`,
  })) {
    it(`finds the products ${name}`, async () => expect(titles(await read(markup))).to.eql(NAMES));
  }

  it('makes one item of a story that takes three rows', async () => {
    const story = (
      name,
      id,
    ) => `<tr class="story"><td>${id + 1}.<td><a href="/vote?id=${id}"><img alt="upvote"></a><td><a href="/story/${id}">${name}</a>
      <tr><td colspan="2"><td>5 points <a href="/item/${id}">3 comments</a><tr class="spacer">`;
    const { items } = (await read(`<table>${LAMPS.map(story).join('')}</table>`)).results;
    expect(items.map(({ title, url }) => [title, url])).to.eql(LAMPS.map((name, id) => [name, `/story/${id}`]));
  });

  it('titles a card by its heading, not by its image or Details link', async () => {
    const tile = (name, id) =>
      `<article><a href="/p/${id}"><img alt="Photo"></a><a href="/p/${id}">Details</a><h2>${name}</h2></article>`;
    const { items } = (await read(`<div>${LAMPS.map(tile).join('')}</div>`)).results;
    expect(items[1]).to.eql({ position: 2, title: 'Cobalt Lamp', url: '/p/1' });
  });

  it('titles a cover that has not loaded by the name of its link, unless the cover is excluded', async () => {
    const states = ['', 'style="visibility:hidden"', 'hidden', 'data-wcc="ignore"'];
    const cover = (name, id) =>
      `<a class="cover" href="/p/${id}" title="${name}" style="display:inline-block;width:90px;height:120px"><img alt="${name}" ${states[id] ?? ''}></a>`;
    const answer = await read(`<main><div>${NAMES.map(cover).join('')}</div></main>`);
    expect(titles(answer).filter(Boolean)).to.eql(NAMES.toSpliced(3, 1));
  });

  it('does not open a result by the link to its author', async () => {
    const entry = (name, id) =>
      `<li><a href="/team">team</a> opened <a href="/issues/${id}">#${id}</a> <span class="title">${name}</span>`;
    expect((await read(`<ul>${LAMPS.map(entry).join('')}</ul>`)).results.items[1].url).to.equal('/issues/1');
  });

  it('marks an id that it leaves out of an address', async () => {
    const { results } = await read(cards().replaceAll('/p/', '/file?id=Zq9x8Kd3Lm7Np2Qr5St1Vw4Y'));
    expect(results.items[0].url).to.equal('/file?id=…');
  });

  it("prefers a result's view link to its edit link", async () => {
    const row = (name, id) =>
      `<tr><td><a href="/post?id=${id}&action=edit">${name}</a> <a href="/p/${id}">View</a><td>Draft`;
    expect(
      (await read(`<table><tr><th>Title<th>State${LAMPS.map(row).join('')}</table>`)).results.items[0].url,
    ).to.equal('/p/0');
  });

  it('gives table rows by column, without spacers or checkboxes', async () => {
    const row = (name) => `<tr><td><input type="checkbox" name="id"><td>${name}<td><img alt="Yes"><tr><td colspan="3">`;
    const { results } = await read(
      `<form method="post"><select name="action"><option>-<option>Delete</select><table><thead><tr><th><input type="checkbox"><th>Name<th>In stock<tbody>${LAMPS.map(row).join('')}</table></form>`,
    );
    expect(rowsIn(results)).to.eql(LAMPS.map((Name) => ({ Name, 'In stock': 'Yes' })));
  });

  const ariaRow = (cell, texts, index) =>
    `<div role="row" aria-rowindex="${index}"><div>${texts.map((text) => `<div role="${cell}">${text}</div><span></span>`).join('')}</div></div>`;
  const HEAD = '<thead><tr><th>Name<th>State</thead>';
  const BODY = `<tbody>${LAMPS.map((name) => `<tr><td>${name}<td>New`).join('')}</tbody>`;
  for (const [name, markup] of Object.entries({
    'an ARIA grid with wrapped cells, and rows out of order': `<div role="grid">${ariaRow('columnheader', ['Name', 'State'], 1)}
      <div role="rowgroup">${[3, 0, 1, 2].map((id) => ariaRow('gridcell', [LAMPS[id], 'New'], id + 2)).join('')}</div></div>`,
    'a table whose headings are a table of their own': `<div><div><table>${HEAD}</table></div><div><table>${BODY}</table></div></div>`,
    'a grid that calls itself complementary': `<div role="complementary"><table role="grid">${HEAD}${BODY}</table></div>`,
  })) {
    it(`gives the rows of ${name}`, async () =>
      expect(rowsIn((await read(markup)).results)).to.eql(LAMPS.map((Name) => ({ Name, State: 'New' }))));
  }

  it('tells the total from the page size beside it', async () => {
    const sizes = '<a href="#" aria-haspopup="true">20 items<i></i></a>';
    expect((await read(`${sizes}${cards()}`)).results.total).to.equal(undefined);
    document.body.append('(1-12/60) Per page: 12, 24');
    expect((await call('read_results')).results.total).to.equal(60);
  });

  it('follows cells that span rows and columns', async () => {
    const { results } = await read(`<table><thead><tr><th rowspan="2">Shop<th colspan="2">Price<tr><th>Net<th>Gross
      <tbody>${'<tr><td rowspan="2">Leeds<td>10<td>12<tr><td>20<td>24'.repeat(3)}</table>`);
    expect(results.onPage).to.equal(6);
    expect(rowsIn(results)[1]).to.eql({ Shop: 'Leeds', 'Price Net': '20', 'Price Gross': '24' });
  });

  it('spells out struck and raised prices', async () => {
    const { items } = (await read(cards(LAMPS, () => '<p><del>$99</del> $24<sup>50</sup></p>'))).results;
    expect(items[0].text).to.equal('€10 · In stock · (was $99) $24.50');
  });

  it('prefers one hit to a sidebar of recent posts', async () => {
    await run(`<main><div class="row"><div class="wide"><h1>Search</h1><article><h2><a href="/1">Amber Lamp</a></h2><p>An excerpt.</p></article></div>
      <div class="narrow"><h4>Recent posts</h4><ul>${links(5, 'Post')}</ul></div></div></main>`);
    history.replaceState(null, '', '?q=amber');
    expect(titles(await call('read_results'))).to.eql(['Amber Lamp']);
  });

  it('takes two plain blocks for results only if both are links of one make', async () => {
    const block = (content) => `<div class="group">${content}</div>`;
    const wcc =
      await run(`<main><h1>A post</h1><div>${block('<p>Posted in <a href="/c/1">Camping</a> by the editor, on a rainy Monday</p>')}
      ${block('<h2>Comments</h2><p>Your address will not be published, and nor will your name.</p>')}</div></main>`);
    expect(titles(await call('read_results'))).to.eql([]);
    $('main div').innerHTML = LAMPS.slice(0, 2)
      .map((name) => block(`<a href="/p/${name}">${name}</a> is made of glass, and is in stock today`))
      .join('');
    await wcc.rescan();
    expect(titles(await call('read_results'))).to.eql(LAMPS.slice(0, 2));
  });

  it('reads a list of one', async () => {
    expect(
      titles(await read(`<nav><ul>${links(6, 'Menu')}</ul></nav><main><p>1 result</p>${cards(['Amber Lamp'])}</main>`)),
    ).to.eql(['Amber Lamp']);
  });

  it('does not take a notice in the list for a result', async () => {
    expect(titles(await read('<ul class="results"><li>No results for <b>zebra</b></li></ul>'))).to.eql([]);
  });

  it('does not wait on a notice that trails off', async () => {
    expect((await read('<ul class="results"><li>No results found...</ul>')).results).to.eql({ onPage: 0, items: [] });
  });

  it("does not take the search form's block for a result", async () => {
    const form = '<form action="/find"><input name="q" value="zebra"> <a href="/help">Help</a></form>';
    expect(titles(await read(`<ul class="results"><li>${form}</ul>`))).to.eql([]);
  });

  it('does not take suggestions for results', async () => {
    const answer = await read(`<main><p>No results found for “zebra”.</p><h2>Popular items</h2>${cards()}</main>`);
    expect(answer).to.deep.include({ status: 'succeeded', results: { onPage: 0, items: [] } });
  });

  for (const [line, total] of [
    ['1–12 of 1.234', 1234],
    ['1 234 résultats', 1234],
    ['1’234 Ergebnisse', 1234],
    ['About 1,23,456 results', 123456],
    ['Page 2 of 9', undefined],
    ['Free delivery on over 5,000 products', undefined],
    ['Найдено 57 товаров', 57],
    ['57件', 57],
    ['Matokeo 1-12 kati ya 90', 90],
  ]) {
    it(`reads "${line}" as a total of ${total}`, async () => {
      expect((await read(`<main><p>${line}</p>${cards()}</main>`)).results.total).to.equal(total);
    });
  }

  it('shortens and marks an item that is longer than the cap', async () => {
    const answer = await read(
      cards(LAMPS, () => `<p>${'word '.repeat(500)}</p>`),
      { maxChars: 500 },
    );
    expect(JSON.stringify(answer).length).to.be.at.most(500);
    expect(answer.results.items[0]).to.include({ title: 'Amber Lamp', shortened: true });
  });

  it('follows the data-wcc hint', async () => {
    expect(titles(await read(`${cards()}<ol data-wcc="results">${links(2, 'Plain')}</ol>`))).to.eql([
      'Plain 0',
      'Plain 1',
    ]);
  });

  it('does not wait for a spinner that is always there', async () => {
    const { results } = await read(`<div class="spinner">Loading…</div><main>${cards()}</main>`);
    expect([results.onPage, results.loading]).to.eql([12, undefined]);
  });

  it('waits for a list that streams in', async () => {
    await run(`<main>${cards(NAMES.slice(0, 2))}</main>`);
    await call('describe_page');
    const rest = NAMES.slice(2);
    $('main').ariaBusy = 'true';
    const timer = setInterval(
      () =>
        rest.length
          ? $('ul').insertAdjacentHTML('beforeend', card(rest.shift()))
          : (clearInterval(timer), ($('main').ariaBusy = null)),
      100,
    );
    expect(titles(await call('read_results', { maxChars: 12000 }))).to.eql(NAMES);
  });
});
