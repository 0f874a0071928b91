// What an owner reads after `wcc learn`: what agents gain, what tried to write, and what only they can decide.
import { groupBy } from '../../model/collections.js';
import type { LearnedEntry } from '../../model/learned.js';
import { hintOf } from '../../model/markup.js';
import { counted } from '../terminal.js';
import type { Outcome } from './explore.js';
import type { Lesson } from './learn.js';

export interface Summary {
  gains: string[];
  writes: { label: string; path: string; how: string[] }[];
  /** `markup` is what to paste if the answer is yes. */
  questions: { question: string; markup: string }[];
  notes: string[];
}

const MOST_NAMED = 6;
const MOST_LINES = 12;

const GAINS: Partial<Record<LearnedEntry['as'], string>> = {
  view: 'navigate presses',
  filter: 'filter sets',
  choose: 'choose sets',
  next: 'go_to_page turns by',
  results: 'The right list of results on',
  total: 'The total on',
};

function few(all: string[]): string {
  const names = [...new Set(all)];
  return (
    names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '')
  );
}

const labelsOf = (outcomes: Outcome[]): string => few(outcomes.map(({ control }) => `"${control.label}"`));

const inHost = (markup: string): string => `<wcc-capabilities>${markup}</wcc-capabilities>`;

function gainsOf({ learned: { listings, entries }, reads }: Lesson): string[] {
  const isVouched = ({ needs = [] }: LearnedEntry): boolean => needs.every((request) => reads.includes(request));
  const byKind = groupBy(entries.filter(isVouched), ({ as }) => as);
  return [
    ...listings.map(
      ({ name, address, properties }) => `${name}(${properties.map((each) => each.name).join(', ')}) lists ${address}`,
    ),
    ...[...byKind].flatMap(([kind, like]) =>
      GAINS[kind] ? `${GAINS[kind]} ${few(like.flatMap(({ label, paths }) => (label ? `"${label}"` : paths)))}` : [],
    ),
  ];
}

const CANNOT_TELL = 'It was stopped, so it is not known what it does.';

function requestQuestions({ outcomes, reads, stoppedAtLoad }: Lesson): Summary['questions'] {
  const asked = outcomes.flatMap((outcome) =>
    [...(outcome.as ? outcome.needs : []), ...outcome.stopped].map((request) => ({ request, outcome })),
  );
  const byControls = [...groupBy(asked, ({ request }) => request)].flatMap(([request, like]) => {
    const own = like.map(({ outcome }) => outcome);
    const writers = outcomes.filter(({ writes }) => writes.includes(`sends ${request}`));
    const isTried = own.every(({ stopped }) => !stopped.includes(request));
    const caution =
      writers[0] &&
      ` But ${labelsOf(writers)} wrote through it. Those stay withheld, and a control that was not tried could write too.`;
    const finding = isTried ? `The site looked the same afterwards.${caution ?? ''}` : CANNOT_TELL;
    const paths = [...new Set(own.map(({ path }) => path))].sort().join(' ');
    // A hint for that request would let the writes out too, when the site is next learnt.
    if (writers[0] && !request.startsWith('SOCKET')) return [];
    return { request, paths, said: `${labelsOf(own)} ${own.length > 1 ? 'send' : 'sends'} ${request}. ${finding}` };
  });
  const byPages = stoppedAtLoad
    .filter(
      ({ request, kind }) =>
        kind === 'unknown' && !request.startsWith('SOCKET') && !asked.some((each) => each.request === request),
    )
    .map(({ request }) => ({ request, paths: '', said: `A page sends ${request} as it loads. ${CANNOT_TELL}` }));
  return [...byControls, ...byPages]
    .filter(({ request }) => !reads.includes(request))
    .sort((a, b) => (a.request < b.request ? -1 : 1))
    .map(({ request, paths, said }) => ({
      question: `${said} Does that request only read?`,
      markup: inHost(hintOf({ as: 'reads', request, paths })),
    }));
}

export function summaryOf(lesson: Lesson): Summary {
  const { outcomes, isSignedIn, stoppedAtLoad, untried, isCut } = lesson;
  const writes = outcomes.flatMap(({ control: { label }, path, writes: how }) => (how[0] ? { label, path, how } : []));
  const readAhead = {
    question:
      'Signed in, a page load costs an agent two calls. It takes one if the page may be requested twice. Is nothing lost by that, such as a message that is shown only once?',
    markup: '<wcc-capabilities read-ahead="on"></wcc-capabilities>',
  };
  const socket = stoppedAtLoad.find(({ request }) => request.startsWith('SOCKET'));
  const notes = [
    socket &&
      `${socket.request} was cut, so what the pages draw from it was not seen. To learn that, run a copy of the site with --disposable.`,
    untried > 0 && `${counted(untried, 'control')} not tried${isCut ? '' : ', as too many are alike'}.`,
    isCut && 'The time ran out, so another run may learn something else. Raise --max-time.',
  ];
  return {
    gains: gainsOf(lesson),
    writes,
    questions: [
      ...requestQuestions(lesson),
      ...(isSignedIn && !lesson.sightings.some(({ survey }) => survey.readsAhead) ? [readAhead] : []),
    ],
    notes: notes.flatMap((note) => note || []),
  };
}

export function summaryLines({ gains, writes, questions, notes }: Summary): string[] {
  const section = (title: string, lines: string[]): string[] =>
    lines[0] ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
  const written = [...groupBy(writes, ({ how }) => how.join(', and '))].map(
    ([how, like]) => `${few(like.map(({ label }) => `"${label}"`))} on ${few(like.map(({ path }) => path))}: ${how}`,
  );
  const more = written.length - MOST_LINES;
  return [
    ...section('Agents gain', gains[0] ? gains : ['Nothing beyond the scan.']),
    ...section(
      'These do more than show something, and are withheld',
      more > 0 ? [...written.slice(0, MOST_LINES), `And ${more} more. --json lists all.`] : written,
    ),
    ...section(
      'Only you can answer these. For a yes, paste the line into your layout, and learn again',
      questions.flatMap(({ question, markup }, index) => [`${index + 1}. ${question}`, `   ${markup}`]),
    ),
    ...section('Not learnt', notes),
  ];
}
