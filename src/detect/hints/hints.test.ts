import { expect } from '@open-wc/testing';
import { cards, run } from '../../../test/support/in-page.js';
import { scan } from '../../entries/index.js';

describe('the hints option', () => {
  const PAGE = `<input id="k" type="number" aria-label="Watts"><main>${cards()}</main>`;
  const field = { as: 'field', for: '#k', name: 'max_watts', paths: ['/elsewhere', '/*'] };

  it('applies in a scan that waits for nothing, whatever else is in the list', async () => {
    await run(PAGE);
    const { capabilities, refused } = scan({ hints: [null, 'next', { as: 'next', for: 7 }, field] });
    expect(capabilities.find(({ name }) => name === 'filter').inputSchema.properties).to.have.property('max_watts');
    expect(refused.filter(({ code }) => code === 'invalid_hint')).to.have.length(2);
  });

  it('takes 200, and names the first that is left out', async () => {
    await run(PAGE);
    const many = Array.from({ length: 200 }, (_, index) => ({ as: 'safe', for: `a:not(#n${index})` }));
    const { capabilities, refused } = scan({ hints: [...many, field] });
    expect(capabilities.map(({ name }) => name)).not.to.include('filter');
    expect(refused[0]).to.include({ label: '<wcc-hint> field #k', code: 'invalid_hint' });
  });
});
