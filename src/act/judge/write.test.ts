import { expect } from '@open-wc/testing';
import { witness } from './write.js';

const [OK, PROOF, OPEN, CUT] = [{ status: 200 }, { status: 200, isProof: true }, { status: 'open' }, { status: 'cut' }];
const TO_SIGN_IN = { status: 200, isSignIn: true, isProof: true };
const outcome = (seen) => ((verdict) => verdict.error?.code ?? verdict.status)(witness(seen));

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

for (const [kind, rows] of Object.entries({ write: WRITES, function: FUNCTIONS })) {
  describe(`the witness of a ${kind}`, () => {
    for (const [name, seen, expected] of rows)
      it(`${name}: ${expected}`, () => expect(outcome({ kind, replies: [], ...seen })).to.equal(expected));
  });
}
