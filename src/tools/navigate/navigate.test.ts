import { expect } from '@open-wc/testing';
import { $, call, run } from '../../../test/support/in-page.js';

const LABELS = [
  'Windows 11',
  'Windows',
  '2 Closed',
  'History [h]',
  '<img alt="Browse"> Browse',
  '<img alt=""> Bora Bora',
];

describe('navigate, by the label that a person would give', () => {
  for (const [to, index] of Object.entries({ Windows: 1, Closed: 2, History: 3, Browse: 4, 'Bora Bora': 5 })) {
    it(`finds ${to}`, async () => {
      const links = LABELS.map((label, at) => `<a href="/view/${at}">${label}</a>`);
      await run(`<nav>${links.join(' ')}</nav><main>The start</main>`);
      $('nav').onclick = (event) => {
        event.preventDefault();
        history.pushState(null, '', event.target.href);
        $('main').textContent = 'Another view';
      };
      expect(await call('navigate', { to })).to.include({ status: 'succeeded', url: `/view/${index}` });
    });
  }
});
