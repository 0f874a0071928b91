import { expect, fixture, html, oneEvent } from '@open-wc/testing';
import '../../src/entries/element.js';
import { mount, searchForm, tools, until } from '../../test/support/in-page.js';

const NOTE = '<form id="note" method="post"><label>Note <input name="note"></label><button>Save</button></form>';
const offered = async (element) => (await element.rescan()).capabilities.map(({ name }) => name);

describe('<wcc-capabilities>', () => {
  beforeEach(() => mount(searchForm() + NOTE));

  it('shows nothing, and is accessible', async () => {
    const element = await fixture(
      html`<wcc-capabilities><wcc-tool for="#note" name="draft" mode="prepare"></wcc-tool></wcc-capabilities>`,
    );
    await element.ready;
    expect(element.shadowRoot).to.equal(null);
    expect(element.getBoundingClientRect().width).to.equal(0);
    await expect(element).to.be.accessible();
    element.stop();
  });

  it('announces what an attribute changes', async () => {
    const element = await fixture(html`<wcc-capabilities></wcc-capabilities>`);
    await element.ready;
    element.setAttribute('tools', 'read_page');
    await oneEvent(element, 'wcc-change');
    expect(Object.keys(await tools())).to.eql(['read_page']);
    element.stop();
  });

  it('provides for a <wcc-tool> in a shadow root, until that is moved out', async () => {
    const element = await fixture(html`<wcc-capabilities><div></div></wcc-capabilities>`);
    const root = element.firstElementChild.attachShadow({ mode: 'open' });
    root.innerHTML = '<wcc-tool for="#note" name="draft" mode="prepare"></wcc-tool>';
    expect(await offered(element)).to.include('draft');

    const tool = root.firstElementChild;
    tool.setAttribute('name', 'draft_note');
    expect(await offered(element))
      .to.include('draft_note')
      .and.not.include('draft');
    document.body.append(tool);
    tool.setAttribute('name', 'outside');
    expect(await offered(element))
      .to.not.include.members(['outside'])
      .and.not.include('draft_note');
    element.append(tool);
    await until(async () => (await tools()).outside);
    element.stop();
  });
});
