import { LEARNED } from '../../manifest/learned.js';
import { wasTurnedAway } from '../crawl/coverage.js';
import { Failure } from '../failure.js';
import { readEarlier, readStored, requireWritable, save } from '../files.js';
import { counted, note, print, printJson, table } from '../terminal.js';
import { misfitsOf } from './check.js';
import { learn, type LearnOptions, type Lesson } from './learn.js';
import { summaryLines, summaryOf } from './summary.js';

interface Options extends LearnOptions {
  out?: string;
  check?: string;
  json?: boolean;
}

async function learnWhole(target: string, options: Options): Promise<Lesson> {
  const lesson = await learn(target, options);
  if (wasTurnedAway(lesson.coverage))
    throw new Failure('The server turned the crawl away, so nothing was learnt or checked.');
  return lesson;
}

async function check(target: string, file: string, options: Options): Promise<number> {
  const learned = await readStored(LEARNED, file);
  const lesson = await learnWhole(target, { ...options, addresses: learned.listings.map(({ address }) => address) });
  const misfits = misfitsOf(learned, lesson);
  const hasMisfit = misfits.some(({ isChecked }) => isChecked);
  const verdict = hasMisfit
    ? `Run wcc learn with --out ${file} again, and review the change.`
    : misfits[0]
      ? `The rest of ${file} fits the site.`
      : `${file} fits the site.`;
  if (options.json) printJson({ misfits, coverage: lesson.coverage });
  else
    print(
      ...table(
        misfits.map(({ entry, detail, isChecked }) => [isChecked ? 'no longer fits' : 'not checked', entry, detail]),
      ),
      verdict,
    );
  return hasMisfit ? 1 : misfits[0] ? 2 : 0;
}

export async function run(target: string, options: Options): Promise<number> {
  if (options.check !== undefined) return check(target, options.check, options);
  const { out } = options;
  await requireWritable(out);
  if (out !== undefined) await readEarlier(LEARNED, out);
  const lesson = await learnWhole(target, options);
  const { learned, pages, outcomes, coverage } = lesson;
  const summary = summaryOf(lesson);
  const lines = [
    `Visited ${counted(pages, 'page')}, and tried ${counted(outcomes.length, 'control')}.`,
    ...summaryLines(summary),
  ];
  if (out === undefined) {
    lines.forEach(note);
    printJson(learned);
    return 0;
  }
  await save(out, `${JSON.stringify(learned, null, 2)}\n`);
  if (options.json) printJson({ ...summary, learned, coverage });
  else
    print(
      ...lines,
      '',
      `Wrote ${out}. Anyone can read it once it is published, so review it. Then give its address to the tag as data-learned.`,
    );
  return 0;
}
