import { expect, fixture, html, waitUntil } from '@open-wc/testing';
import { cards, run, searchForm } from '../../test/support/in-page.js';
import './register.js';

const PAGE = `${searchForm()}<a href="/logout">Sign out</a><main>${cards()}</main>
  <nav class="pagination"><a href="?page=2">Next</a></nav>`;

describe('<wcc-inspector>', () => {
  async function open() {
    sessionStorage.setItem('wcc-capabilities:inspector', '{"isOpen":true}');
    await run(PAGE);
    const inspector = await fixture(html`<wcc-inspector></wcc-inspector>`);
    const all = (selector) => [...inspector.shadowRoot.querySelectorAll(selector)];
    await waitUntil(() => all('summary').length > 0);
    const press = (selector, text) => {
      all(selector)
        .find((element) => element.textContent.includes(text))
        .click();
      return inspector.updateComplete;
    };
    return { inspector, press, codes: () => all('.details code').map(({ textContent }) => textContent) };
  }

  it('is accessible, with a tool unfolded', async () => {
    const { inspector, press } = await open();
    await press('summary', 'search');
    await expect(inspector).to.be.accessible();
  });

  it('shows the ids of the clues and rules that decided', async () => {
    const { press, codes } = await open();
    for (const tool of ['search', 'go_to_page', 'read_results']) await press('summary', tool);
    expect(codes()).to.include.members(['box-name', 'turn-in-pager', 'turn-paged', 'item-title', 'in-main']);
    await press('[role=tab]', 'Withheld');
    await press('summary', 'Sign out');
    expect(codes()).to.include('link-signs-out');
  });
});
