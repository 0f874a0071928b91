import { expect } from '@open-wc/testing';
import { witness } from './witness.js';

const [OK, PROOF, OPEN, CUT] = [{ status: 200 }, { status: 200, isProof: true }, { status: 'open' }, { status: 'cut' }];
const TO_SIGN_IN = { status: 200, isSignIn: true, isProof: true };
const outcome = (seen) => ((verdict) => verdict.error?.code ?? verdict.status)(witness(seen));

const READS = [
  ['new results', { change: 'fresh' }, 'succeeded'],
  ['word that there are none', { change: 'restated', replies: [OK] }, 'succeeded'],
  ['no change', {}, 'effect_not_observed'],
  ['no change, and a request that proves nothing', { replies: [OK] }, 'effect_not_observed'],
  ['no change, and its own request answered', { replies: [PROOF] }, 'succeeded'],
  ['no change, and all of it matches', { isRelevant: true }, 'succeeded'],
  ['no change, for the same query again', { isRepeat: true }, 'succeeded'],
  ['the same query again, and a cut request', { isRepeat: true, replies: [CUT] }, 'http_error'],
  ['the old list redrawn, and an open request', { change: 'restated', replies: [OPEN] }, 'pending'],
  ['a spinner', { isLoading: true }, 'pending'],
  ['new results that still grow', { change: 'fresh', isLoading: true }, 'succeeded'],
  ['"no results" after a 500', { change: 'restated', replies: [{ status: 500 }] }, 'http_error'],
  ['other items after a 429', { change: 'fresh', replies: [{ status: 429 }] }, 'http_error'],
  ['matching items beside a 404', { change: 'fresh', isRelevant: true, replies: [{ status: 404 }] }, 'succeeded'],
  ['new items, and one request of two failed', { change: 'fresh', replies: [OK, CUT] }, 'succeeded'],
  ['a 401', { replies: [{ status: 401 }] }, 'auth_required'],
  ['a request sent on to signing in', { change: 'restated', replies: [TO_SIGN_IN] }, 'auth_required'],
  ['a sign-in page', { change: 'fresh', asksToSignIn: true }, 'auth_required'],
  ['a complaint after a 200', { change: 'restated', replies: [PROOF], complaint: 'It went wrong' }, 'http_error'],
  ['a complaint beside matching items', { change: 'fresh', isRelevant: true, complaint: 'No map' }, 'succeeded'],
  ['new results without a value', { change: 'fresh', lostValue: 'kind' }, 'effect_not_observed'],
  ['a total with no items', { change: 'restated', unreadTotal: 16 }, 'effect_not_observed'],
  ['a total of none', { change: 'restated', unreadTotal: 0 }, 'succeeded'],
];

const THANKS = { confirmations: ['Thank you'] };
const WRITES = [
  ['its own request accepted', { replies: [PROOF] }, 'succeeded'],
  ['some request answered', { replies: [OK] }, 'outcome_unknown'],
  ['some request answered, and thanks', { replies: [OK], ...THANKS }, 'succeeded'],
  ['thanks alone', THANKS, 'outcome_unknown'],
  ['thanks, and an open request', { replies: [OPEN], ...THANKS }, 'pending'],
  ['thanks, and a cut request', { replies: [OK, CUT], ...THANKS }, 'outcome_unknown'],
  ['a 500', { replies: [{ status: 500 }] }, 'outcome_unknown'],
  ['a 429', { replies: [{ status: 429 }] }, 'http_error'],
  ['a 422 with its reason', { replies: [{ status: 422 }], errors: ['Too short'] }, 'invalid_input'],
  ['a redirect to signing in', { replies: [TO_SIGN_IN], ...THANKS }, 'auth_required'],
  ['an error at the form', { replies: [PROOF], isAtForm: true, errors: ['Too short'] }, 'invalid_input'],
  [
    'an error and thanks at the form',
    { replies: [PROOF], isAtForm: true, errors: ['No'], ...THANKS },
    'outcome_unknown',
  ],
  ['a warning at the form', { replies: [PROOF], isAtForm: true, warnings: ['Expired'] }, 'outcome_unknown'],
  ['a warning on the next page', { replies: [PROOF], warnings: ['Closed on Monday'] }, 'succeeded'],
  ['an error on the next page', { replies: [PROOF], errors: ['Sold out'] }, 'outcome_unknown'],
  ['an error and thanks on the next page', { replies: [PROOF], errors: ['Beta'], ...THANKS }, 'succeeded'],
];

const FUNCTIONS = [
  ['that returns', { writes: true }, 'succeeded'],
  ['that reads, and throws', { writes: false, thrown: 'No' }, 'effect_not_observed'],
  ['that writes, and throws', { writes: true, thrown: '' }, 'outcome_unknown'],
];

for (const [kind, rows] of Object.entries({ read: READS, write: WRITES, function: FUNCTIONS })) {
  describe(`the witness of a ${kind}`, () => {
    for (const [name, seen, expected] of rows)
      it(`${name}: ${expected}`, () =>
        expect(outcome({ kind, replies: [], change: 'none', ...seen })).to.equal(expected));
  });
}
