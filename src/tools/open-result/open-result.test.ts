import { expect } from '@open-wc/testing';
import { $, call, failure, NAMES, OUT, run, show } from '../../../test/support/in-page.js';

async function listWithRouter() {
  await run(OUT);
  $('#out').onclick = (event) => {
    event.preventDefault();
    history.pushState(null, '', event.target.href);
    $('#out').innerHTML = `<h1>${event.target.textContent}</h1><p>Made by hand in our own workshop.</p>`;
  };
  await call('read_results');
}

describe('open_result', () => {
  it('opens the item that was reported, after the list has been reordered', async () => {
    await listWithRouter();
    show(NAMES.toReversed());
    expect(await call('open_result', { position: 1 })).to.include({
      url: '/p/1',
      text: '# Amber Lamp\nMade by hand in our own workshop.',
    });
    expect(failure(await call('open_result', { position: 1 }))).to.equal('refused not_on_this_page');
  });

  it('is stale when that item has gone', async () => {
    await listWithRouter();
    show(NAMES.slice(1));
    expect(failure(await call('open_result', { position: 1 }))).to.equal('stale target_changed');
    expect(location.pathname).to.equal('/shop');
  });
});
