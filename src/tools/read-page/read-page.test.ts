import { expect } from '@open-wc/testing';
import { call, NAMES, run } from '../../../test/support/in-page.js';

const LINKS = NAMES.map((name, id) => `<a href="/p/${id}">${name}</a>`).join(' ');

describe('read_page', () => {
  for (const [name, markup] of Object.entries({
    'a sidebar inside main': `<main><aside>${LINKS}</aside><p>The text.</p></main>`,
    'a menu that no landmark marks': `<div id="top-menu">${LINKS}</div><p>The text.</p>`,
  })) {
    it(`leaves out ${name}`, async () => {
      await run(markup);
      expect((await call('read_page')).text).to.equal('The text.');
    });
  }

  it("keeps a note beside the text, and a restaurant's menu", async () => {
    await run('<main><aside>A note.</aside><ul class="menu"><li>Soup <li>Bread</ul></main>');
    expect((await call('read_page')).text).to.equal('A note.\n- Soup\n- Bread');
  });

  it('masks a credential that the page issues, but not another long id', async () => {
    const [key, id] = ['0f3c9a71be52d4e8a6071c5d93b2e4f6', '7f8bbca375cea39681750c9be88b1584'];
    await run(`<main><p>Build ${id}</p><p>Scan this:</p><p><img alt="JBSWY3DPEHPKPXPA"></p>
      <p>Here is your new token.</p><p>${key}</p></main>`);
    expect((await call('read_page')).text).to.equal(`Build ${id}\nScan this:\n…\nHere is your new token.\n…`);
  });

  it('gives a long text whole and once, however many calls that takes', async () => {
    const lines = Array.from({ length: 400 }, (_, index) => `Line ${index} of a long text.`);
    await run(lines.map((line) => `<p>${line}</p>`).join(''));
    let whole = '';
    for (let offset = 0; offset !== undefined;) {
      const { text, nextOffset } = await call('read_page', { offset, maxChars: 3000 });
      [whole, offset] = [whole + text, nextOffset];
    }
    expect(whole).to.equal(lines.join('\n'));
  });
});
