import { expect } from '@open-wc/testing';
import { matchesAddress, matchesPath } from './paths.js';

describe('matchesPath', () => {
  for (const [pattern, path, expected] of [
    ['/account/*', '/account', true],
    ['/account/*', '/Account/orders/', true],
    ['/account/*', '/accounting', false],
    ['/café', '/caf%C3%A9/', true],
    ['/a/*/edit', '//a/7/edit', true],
    ['/a', '/a/b', false],
    ['/b', '/a/b', false],
    ['/a/*/edit', '/a/edit', false],
    ['*/edit', '/a/edit/b/edit', true],
  ]) {
    it(`${pattern} ${expected ? 'covers' : 'does not cover'} ${path}`, () =>
      expect(matchesPath(pattern, path)).to.equal(expected));
  }
});

it('a bare ? covers a path only without a query', () =>
  expect(['/', '/?s=lamp', '/a'].map((path) => matchesAddress('/?', new URL(path, location.href)))).to.eql([
    true,
    false,
    false,
  ]));
