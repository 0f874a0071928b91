import { expect } from '@open-wc/testing';
import {
  $,
  afterTest,
  call,
  cards,
  failure,
  mount,
  OUT,
  report,
  run,
  searchForm,
  sleep,
  tools,
  until,
} from '../../test/support/in-page.js';
import '../entries/element.js';

const READERS = ['describe_page', 'read_page', 'read_results'];
const names = async () => Object.keys(await tools()).sort();

function countChanges() {
  const counter = { changes: 0 };
  const count = () => counter.changes++;
  document.modelContext.addEventListener('toolchange', count);
  afterTest(() => document.modelContext.removeEventListener('toolchange', count));
  return counter;
}

describe('the runtime', () => {
  it('follows a shell that renders later, and keeps a tool that has nothing to act on', async () => {
    const wcc = await run('<div></div>');
    expect(await names()).to.eql(READERS);
    const changed = new Promise((resolve) => addEventListener('wcc-change', resolve, { once: true }));
    $('div').innerHTML = searchForm();
    await changed;
    expect(await names()).to.eql([...READERS, 'search']);
    document.body.replaceWith(document.createElement('body'));
    await wcc.rescan();
    expect(failure(await call('search', { query: 'a' }))).to.equal('refused not_on_this_page');
  });

  it('touches nothing when a rescan finds the same tools', async () => {
    const wcc = await run(searchForm() + cards());
    await sleep(100);
    const counter = countChanges();
    $('li').remove();
    await wcc.rescan();
    await sleep(100);
    expect(counter.changes).to.equal(0);
  });

  it('registers once for an element that is added, removed and added in one tick', async () => {
    mount(searchForm());
    const element = document.createElement('wcc-capabilities');
    document.body.append(element);
    element.remove();
    document.body.append(element);
    await element.ready;
    expect(await names()).to.eql([...READERS, 'search']);
    expect(element.report().capabilities).to.have.length(4);
  });

  it('registers nothing for scan()', async () => {
    expect(report(searchForm()).names).to.eql(['search']);
    await sleep(100);
    expect(await names()).to.eql([]);
  });

  it('records each call, and tells the owner', async () => {
    const wcc = await run(cards());
    const heard = new Promise((resolve) => addEventListener('wcc-call', resolve, { once: true }));
    await call('read_results', { offset: 2 });
    expect((await heard).detail).to.deep.include({
      tool: 'read_results',
      input: { offset: 2 },
      status: 'succeeded',
      effect: '12 results on the page',
    });
    expect(wcc.runs).to.have.length(1);
  });
});

describe('settings', () => {
  it('exclude: neither offers nor reads, and takes every source into account', async () => {
    await run(
      `<div class="a">${searchForm()}</div><main><p class="b">Private</p><p>Public</p></main><wcc-capabilities exclude=".b"></wcc-capabilities>`,
      { exclude: '.a' },
    );
    expect(await names()).to.eql(READERS);
    expect((await call('read_page')).text).to.equal('Public');
  });

  for (const [options, code] of [
    [{ exclude: '.a]' }, 'invalid_setting'],
    [{ excludePaths: '/cart /sh*' }, 'excluded'],
    [{ signedIn: 'off' }, 'signed_in'],
  ]) {
    it(`${JSON.stringify(options)} registers nothing, and says why`, async () => {
      const wcc = await run(`${searchForm()}<a href="/logout">Sign out</a>`, options);
      expect(await names()).to.eql([]);
      expect(wcc.report().refused.map((refusal) => refusal.code)).to.eql([code]);
    });
  }

  it('exclude-paths: withdraws the tools on a route change', async () => {
    await run(searchForm(), { excludePaths: ['/account/*'] });
    history.pushState(null, '', '/account');
    $('form').append('');
    await until(async () => (await names()).length === 0);
  });

  it('tools and prefix: the narrower source wins', async () => {
    await run(`${searchForm()}<wcc-capabilities tools="search read_page"></wcc-capabilities>`, {
      tools: 'search read_results',
      prefix: 'shop',
    });
    expect(await names()).to.eql(['shop_search']);
  });

  it('cannot be widened by data attributes', () => {
    const { names: offered } = report(
      '<form method="post" data-wcc="search confirm" data-post-search><input type="search" name="q"></form>',
    );
    expect(offered).to.eql([]);
  });
});

it('keeps the names of its tools when it is started again right after a call', async () => {
  const first = await run(OUT);
  await call('read_results');
  first.stop();
  await run(OUT);
  expect(Object.keys(await tools()).filter((name) => name.includes('read_results'))).to.eql(['read_results']);
  expect((await call('read_results')).status).to.equal('succeeded');
});
