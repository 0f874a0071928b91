import { expect } from '@open-wc/testing';
import { digest } from '../../model/text.js';
import { judge } from './postcondition.js';

const ALL = ['amber lamp acme', 'ivory teapot borealis', 'olive lamp borealis', 'cobalt basket acme'];
const [LAMPS, ACME] = [ALL.filter((row) => /lamp/.test(row)), ALL.filter((row) => /acme/.test(row))];
const OTHERS = ['red kettle', 'blue kettle', 'grey kettle', 'pink kettle'];

/** A page with these rows. */
function page(texts, more = {}) {
  const { said = [], total, page: number } = more;
  const rows = texts.join();
  return {
    ...{ where: 'in place', address: 'a', path: 'p', list: 'l', rows, results: [rows, total, number].join() },
    ...{ text: rows + said, words: rows + said, lines: said.map(digest), count: texts.length, length: 400 },
    ...{ dialogs: 0, echoes: 0, filters: {}, inAddress: [], idle: [], params: [], held: {}, heading: '' },
    ...{ texts, said, notices: [], saysEmpty: texts.length === 0, isClear: true },
    ...more,
  };
}

const START = page(ALL);
const [OK, PROOF, OPEN, CUT] = [{ status: 200 }, { status: 200, isProof: true }, { status: 'open' }, { status: 'cut' }];
const load = (status = 200) => ({ status, isLoad: true, isProof: true });
const AHEAD = { where: 'ahead', address: 'b' };
const UNMET = 'effect_not_observed';

const LAMP = { to: 'search', query: 'lamp' };
const GLASS = { to: 'search', query: 'glass' };
const brand = (more = {}) => ({
  name: 'brand',
  value: 'Acme',
  effect: 'narrows',
  key: 'b',
  sent: ['1'],
  others: ['Borealis'],
  ...more,
});
const SALE = brand({ name: 'sale', value: true, key: 'sale', sent: ['on'], others: [] });
const filter = (...wanted) => ({ to: 'filter', wanted });
const CONDITION = filter(
  ...Object.entries({ column: 'unit_price', operator: 'lt', value: '5' }).map(([name, value]) =>
    brand({ name, value, key: name, sent: [value], others: [] }),
  ),
);
const joined = (key) => ({ ...AHEAD, params: [[key, '5']], held: { operator: false, value: false } });
const HELD = { held: { brand: true, sale: true } };
const turn = (to) => ({ to: 'turn', page: to });
const open = (by) => ({ to: 'open', by, label: 'Amber Lamp' });
const READ = { to: 'read', what: 'results' };

/** A name, what was asked, the page after, the traffic, the verdict, and the page before if it is not the usual one. */
const TABLE = {
  search: [
    ['rows that hold the query', LAMP, page(LAMPS), [], 'succeeded'],
    ['none', LAMP, page([]), [], 'succeeded'],
    ['fewer rows, found by words that they do not show', GLASS, page(LAMPS), [], 'succeeded'],
    ['other rows, after its request was answered', GLASS, page(OTHERS), [PROOF], 'succeeded'],
    [
      'other rows, with the query in the address',
      GLASS,
      page(OTHERS, { address: 'b', params: [['q', 'glass']] }),
      [],
      'succeeded',
    ],
    ['a list that has turned by itself', GLASS, page(OTHERS), [], UNMET],
    ['the same, beside a request without the query', GLASS, page(OTHERS), [OK], UNMET],
    ['another list, of one entry', GLASS, page(['details'], { list: 'm' }), [], UNMET],
    ['no change', LAMP, START, [], UNMET],
    ['no change, though the server has answered', LAMP, START, [PROOF], UNMET],
    ['no change on the next page', LAMP, page(ALL, AHEAD), [load()], UNMET],
    ['the same, where scripts may yet draw it', LAMP, page(ALL, { ...AHEAD, hasScripts: true }), [load()], 'pending'],
    ['the same, once they have run', LAMP, page(ALL, { where: 'arrived', hasScripts: true }), [load()], UNMET],
    ['the hits of the last query, which match too', LAMP, page(LAMPS), [], 'succeeded', page(LAMPS)],
    ['the same query again', GLASS, page(LAMPS), [], 'succeeded', page(LAMPS, { query: 'glass' })],
    [
      'the same query again, and a cut request',
      GLASS,
      page(LAMPS),
      [CUT],
      'http_error',
      page(LAMPS, { query: 'glass' }),
    ],
    ['the old list, and an open request', LAMP, START, [OPEN], 'pending'],
    ['a spinner', LAMP, page(ALL, { isLoading: true }), [], 'pending'],
    ['hits that still grow', LAMP, page(LAMPS, { isLoading: true }), [], 'succeeded'],
    ['"no results" after a 500', LAMP, page([]), [{ status: 500 }], 'http_error'],
    ['"no results" with a 404', LAMP, page([], AHEAD), [load(404)], 'succeeded'],
    ['other rows after a 429', LAMP, page(OTHERS), [{ status: 429 }], 'http_error'],
    ['hits beside a 404', LAMP, page(LAMPS), [{ status: 404 }], 'succeeded'],
    ['other rows, and one request of two failed', GLASS, page(OTHERS), [PROOF, CUT], 'succeeded'],
    ['a 401', LAMP, START, [{ status: 401 }], 'auth_required'],
    ['a request sent on to signing in', LAMP, page([]), [{ ...PROOF, isSignIn: true }], 'auth_required'],
    ['a sign-in page', LAMP, page([], { asksToSignIn: true, address: 'b' }), [], 'auth_required'],
    ['a complaint after a 200', LAMP, page([], { said: ['Something went wrong'] }), [PROOF], 'http_error'],
    ['a complaint beside hits', LAMP, page(LAMPS, { said: ['The map failed to load'] }), [], 'succeeded'],
    ['a dialog of errors', LAMP, page(['details'], { dialogs: 1, said: ['Unhandled error'] }), [PROOF], 'http_error'],
    [
      'a query that is too short',
      GLASS,
      page(OTHERS, { said: ['Enter at least 6 characters'] }),
      [PROOF],
      'invalid_input',
    ],
    [
      'a least length that the query has',
      GLASS,
      page([], { said: ['Enter at least 3 characters'] }),
      [PROOF],
      'succeeded',
    ],
    ['a total with no rows', LAMP, page([], { total: 16, saysEmpty: false }), [PROOF], UNMET],
    ['a redirect that drops the query', GLASS, page(OTHERS, { ...AHEAD, wasRedirected: true }), [load()], UNMET],
  ],
  filter: [
    ['other rows', filter(brand()), page(ACME, HELD), [], 'succeeded'],
    [
      'a condition that the server has made one parameter',
      CONDITION,
      page(ACME, joined('unit_price__lt')),
      [load()],
      'succeeded',
    ],
    ['the same with another operator', CONDITION, page(ACME, joined('unit_price__gt')), [load()], UNMET],
    ['the same with another column', CONDITION, page(ACME, joined('weight__lt')), [load()], UNMET],
    ['the same rows, drawn again', filter(SALE), page(ALL, HELD), [], UNMET],
    [
      'the same rows, after the value was sent',
      filter(SALE),
      page(ALL, HELD),
      [{ ...PROOF, fields: [['onSale', 'true']] }],
      'succeeded',
    ],
    ['the same rows, fetched again without it', filter(SALE), page(ALL, HELD), [PROOF], UNMET],
    [
      'rows past a threshold',
      filter(brand({ value: '2+ beds', others: ['3+ beds'] })),
      page(['2 beds', '3 beds'], HELD),
      [],
      'succeeded',
    ],
    ['the same, where the rows show other values', filter(brand()), page(ALL, HELD), [PROOF], UNMET],
    ['the same rows, which all show the value', filter(brand()), page(ACME, HELD), [], 'succeeded', page(ACME)],
    ['a value that was in force', filter({ ...SALE, wasInForce: true }), page(ALL, HELD), [], 'succeeded'],
    ['a control that has let go', filter(brand()), page(ACME, { held: { brand: false } }), [PROOF], UNMET],
    ['a control that is gone', filter(brand()), page(ACME), [], 'succeeded'],
    ['one of two that the rows contradict', filter(brand(), SALE), page(LAMPS, HELD), [], UNMET],
    [
      'one of two that the last request left out',
      filter(brand(), SALE),
      page(OTHERS, HELD),
      [
        { ...PROOF, fields: [['b', '1']] },
        { ...PROOF, fields: [['sale', 'on']] },
      ],
      UNMET,
    ],
    [
      'a next page that has it only in its address',
      filter(brand()),
      page(ACME, { ...AHEAD, held: { brand: false }, params: [['b', '1']] }),
      [load()],
      'succeeded',
    ],
    [
      'a next page that has it nowhere',
      filter(brand()),
      page(OTHERS, { ...AHEAD, held: { brand: false } }),
      [load()],
      UNMET,
    ],
  ],
  go_to_page: [
    ['other rows', turn('next'), page(OTHERS), [], 'succeeded'],
    ['the same rows under another number', turn(3), page(ALL, { ...AHEAD, page: 3 }), [load()], UNMET],
    ['another page than was asked for', turn(3), page(OTHERS, { page: 1 }), [PROOF], UNMET],
    ['a "Next" that leads round', turn('next'), page(OTHERS, { page: 1 }), [], UNMET, page(ALL, { page: 3 })],
    [
      'more rows under the same number',
      turn('next'),
      page([...ALL, ...OTHERS], { page: 1 }),
      [],
      'succeeded',
      page(ALL, { page: 1 }),
    ],
  ],
  opening: [
    ['a link, and other words', open('link'), page(OTHERS), [], 'succeeded'],
    ['a link, and only another address', open('link'), page(ALL, { address: 'b' }), [], UNMET],
    ['a link whose own request is open', open('link'), page(OTHERS), [{ ...OPEN, isProof: true }], 'pending'],
    [
      'a shell that was read ahead',
      open('link'),
      page([], { ...AHEAD, hasScripts: true, length: 0 }),
      [load()],
      'pending',
    ],
    ['a row, and a dialog', open('row'), page(ALL, { dialogs: 1, words: 'more' }), [], 'succeeded'],
    ['a row, and some other change', open('row'), page(ALL, { words: 'more' }), [], UNMET],
  ],
  reading: [
    ['an application that is served with 404', READ, page(ALL, { hasScripts: true }), [load(404)], 'succeeded'],
    [
      'a missing page that has a list',
      READ,
      page(ALL, { hasScripts: true, heading: 'Page not found' }),
      [load(404)],
      'http_error',
    ],
    ['a list that is served with 500', READ, page(ALL, { hasScripts: true }), [load(500)], 'http_error'],
  ],
};

for (const [tool, rows] of Object.entries(TABLE)) {
  describe(`the postcondition of ${tool}`, () => {
    for (const [name, ask, after, replies, expected, before = START] of rows)
      it(`${name}: ${expected}`, () => {
        const { status, error } = judge(ask, before, after, replies);
        expect(error?.code ?? status).to.equal(expected);
      });
  });
}

describe('the notice of a dropped filter', () => {
  const before = page(ALL, { filters: { value_1: 'Acme' }, inAddress: ['value_1'] });
  const noticeWith = (filters) =>
    judge(filter(SALE), before, page(ACME, { ...HELD, filters, inAddress: Object.keys(filters) }), []).notice;

  it('names one that has left the address', () => expect(noticeWith({})).to.equal('The page dropped value_1.'));
  it('is not given for one that has moved to another row', () =>
    expect(noticeWith({ value_2: 'Acme' })).to.equal(undefined));
});
