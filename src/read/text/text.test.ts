import { expect } from '@open-wc/testing';
import { call, NAMES, run } from '../../../test/support/in-page.js';
import { READINGS } from '../../../test/support/readings.mjs';

const paragraphs = (count, word = 'lamps') =>
  Array.from(
    { length: count },
    (_, index) =>
      `<p>Paragraph ${index} is about ${word}, and goes on for long enough to be a sentence of real prose.</p>`,
  ).join('');
const STORY = `<script type="application/ld+json">{"@type":"NewsArticle","headline":"Lamps return","author":{"name":"Lumo desk"},"datePublished":"2026-03-04T10:00:00Z"}</script>
  <div><h1>Lamps return</h1><div class="byline">By Lumo desk</div><div>${paragraphs(6)}</div></div>
  <div id="comments">${paragraphs(9, 'opinions')}</div><footer><p>Visit us at 4 Mill Lane</p></footer>`;

describe('the text of a page', () => {
  for (const [name, [markup, text]] of Object.entries(READINGS)) {
    it(`reads ${name}`, async () => {
      await run(`<main>${markup}</main>`);
      expect((await call('read_page')).text).to.equal(text);
    });
  }

  it('gives only the titles of folded text to a visitor who is signed in, until choose opens it', async () => {
    await run(`<nav><a href="/logout">Sign out</a></nav><main><details><summary>Address</summary>4 Mill Lane</details>
      <button aria-expanded="false" aria-controls="a">Notes</button><p id="a" hidden>secret</p></main>`);
    expect((await call('read_page', { whole: true })).text).to.equal('Sign out\n[Address] (folded)\n[Notes] (folded)');
    expect((await call('choose', { section: 'Address' })).text).to.equal('Address\n4 Mill Lane\n[Notes] (folded)');
  });

  it("gives a story's body, says that it left text out, and reads that on request", async () => {
    await run(STORY);
    const { text, item, message } = await call('read_page');
    expect(text.split('\n')).to.have.length(7);
    expect(item).to.eql({ type: 'Article', name: 'Lamps return', author: 'Lumo desk', date: '2026-03-04' });
    expect(message).to.include('whole');
    expect((await call('read_page', { whole: true, maxChars: 4000 })).text).to.include('opinions');
    expect((await call('read_page', { query: 'mill lane' })).text).to.equal('Visit us at 4 Mill Lane');
  });

  it('reads the comment that the address leads to', async () => {
    await run(STORY);
    history.replaceState(null, '', '#comments');
    expect((await call('read_page')).text).to.match(/^Paragraph 0 is about opinions/);
  });

  for (const [name, markup] of Object.entries({
    'every post of a thread': `<h1>Wicks</h1><div class="comment">${paragraphs(20)}</div><div class="comment"><p>Wanted.</p></div>`,
    'a short section beside a long one': `<h1>Wicks</h1><section>${paragraphs(30)}</section><section><h2>Limits</h2><p>Wanted.</p></section>`,
    'facts beside a long description': `<h1>Welder</h1><div>${paragraphs(20)}</div><div><dl><dt>Status<dd>Wanted.</dl></div>`,
    'a list under a long introduction': `<h1>Shop</h1><div>${paragraphs(20)}</div><ul>${NAMES.map((name, id) => `<li class="card"><h3><a href="/p/${id}">${name}</a></h3><p>Wanted.</p>`).join('')}</ul>`,
  })) {
    it(`keeps ${name}`, async () => {
      await run(`<main>${markup}</main>`);
      expect((await call('read_page', { maxChars: 12_000 })).text).to.include('Wanted.');
    });
  }
});
