import { expect } from '@open-wc/testing';
import { cellsWithoutSecrets, withoutSecrets } from './secrets.js';

describe('the rule for secrets', () => {
  for (const text of [
    '```\nPOSTGRES_PASSWORD=zzsecret\n```',
    'Environment=DB_PASSWORD=zzsecret2',
    'INFO: password=zzsecret2 accepted',
    'password   = "zzsecret"',
    'DB_PASSWORD=x7&zzsecret',
    'Password: zzsecret',
    'mongodb+srv://app:zzsecret@db.example/shop',
    'Use sk-proj-zzsecret0123456789abcd for it',
  ])
    it(`masks ${text}`, () => expect(withoutSecrets(text)).not.to.include('zzsecret'));

  for (const text of [
    'Password: choose a long one',
    'password = getPassword()',
    'API_KEY=${API_KEY}',
    'max_tokens: 4096',
    '/sk-ii-facial-treatment-essence-230ml',
    'The key: patience.',
  ])
    it(`leaves ${text}`, () => expect(withoutSecrets(text)).to.equal(text));

  it('masks a cell by its column or the cell before it, but not a price or a symbol', () => {
    expect(cellsWithoutSecrets(['db_password', 'k9(Tz2x'], [])).to.eql(['db_password', '…']);
    expect(cellsWithoutSecrets(['Day pass', '€12'], [])).to.eql(['Day pass', '€12']);
    expect(cellsWithoutSecrets(['USDC', 'plain'], ['Token', 'API key'])).to.eql(['USDC', '…']);
  });

  it('takes time in proportion to the text', () => {
    const began = performance.now();
    for (const part of ['a', 'sk-', 'key', 'eyJ-', 'a://']) {
      withoutSecrets(part.repeat(20_000));
      cellsWithoutSecrets(['a', 'b', part.repeat(20_000)], ['A', 'B', 'C']);
    }
    expect(performance.now() - began).to.be.below(2000);
  });
});
