// Fits the weights of the clues for searches and pagers to the labelled corpus, and prints a factor for each.
// Each clue's stated weight is the prior, so one that the corpus seldom shows stays near it. Run it after a build.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { ENOUGH_FOR_TURN } from '../dist/lib/src/detect/pager/pager-clues.js';
import { digest } from '../dist/lib/src/model/text.js';
import { ENOUGH_FOR_SEARCH } from '../dist/lib/src/offer/search/search-clues.js';
import { SHARED } from '../test/apps/support/apps.mjs';
import { launch, lightBrowser } from '../test/support/browser.mjs';
import { bundle } from '../test/support/bundle.mjs';

const FOLDS = 5;
/** How firmly a weight is held to its prior, in examples. */
const FIRMNESS = 30;
/** The stated weights are in halves, so a sum that just meets a threshold is this far on its right side. */
const MARGIN = 0.25;

const { body: probe } = await bundle(
  `import { scanPage } from './dist/lib/src/detect/page.js';
  import { weighPager } from './dist/lib/src/detect/pager/find-pager.js';
  import { attribute } from './dist/lib/src/dom/node.js';
  import { finish } from './dist/lib/src/dom/steps.js';
  import { findQuery } from './dist/lib/src/offer/search/search-clues.js';
  import { judgeSensitivity } from './dist/lib/src/safety/form-rules.js';
  import { liveTree } from './dist/lib/src/tree/page-tree.js';
  const page = finish(scanPage(liveTree({ exclude: [], excludePaths: [] }), { results: [] }, []));
  window.examples = {
    forms: ({ forms }) => page.forms.flatMap((form) => {
      const [kind, query] = [forms[attribute(form.element, 'data-corpus')]?.kind, findQuery(page, form)];
      return query && kind && kind !== 'unlabelled' && !judgeSensitivity(page, form) ? { clues: query.clues, isIt: kind === 'search' } : [];
    }),
    // Blogs are labelled both ways round, so either neighbour counts.
    pagers: ({ links }) => finish(weighPager(page.tree, page.inventory, page.list)).turns.flatMap(({ turn, direction, clues }) => {
      const url = /next|previous/.test(direction) && clues.length > 0 && page.link(turn.element).url;
      return url ? { clues, isIt: Object.values(links).flat().some((each) => unescape(each) === unescape(url.href)) } : [];
    }),
  };`,
  { format: 'iife' },
);

async function examplesIn(browser, set) {
  const lines = String(gunzipSync(readFileSync(`${SHARED}/corpus/${set}.jsonl.gz`)))
    .trim()
    .split('\n');
  const examples = [];
  const work = async () => {
    const page = await browser.newPage();
    let body;
    await page.route('**/*', (route) =>
      body && route.request().isNavigationRequest()
        ? route.fulfill({
            contentType: 'text/html; charset=utf-8',
            headers: { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'" },
            body,
          })
        : route.abort('aborted'),
    );
    for (let line; (line = lines.pop());) {
      const { url, html, ...labels } = JSON.parse(line);
      body = html;
      await page.goto(url.replace(/#.*/, ''));
      body = undefined;
      const found = await page.evaluate(`${probe}; examples.${set}(${JSON.stringify(labels)})`);
      const fold = parseInt(digest(new URL(url).hostname), 36) % FOLDS;
      examples.push(...found.map((example) => ({ ...example, fold })));
    }
  };
  await Promise.all([work(), work()]);
  return examples;
}

const sumOf = (clues, factors) => clues.reduce((sum, { id, weight }) => sum + weight * (factors[id] ?? 1), 0);

/** Logistic regression by gradient descent, on a factor for each clue's weight. */
function fit(examples, threshold) {
  const factors = Object.fromEntries(examples.flatMap(({ clues }) => clues.map(({ id }) => [id, 1])).sort());
  for (let round = 0; round < 2000; round++) {
    const slopes = Object.fromEntries(Object.entries(factors).map(([id, factor]) => [id, FIRMNESS * (factor - 1)]));
    for (const { clues, isIt } of examples) {
      const error = 1 / (1 + Math.exp(threshold - MARGIN - sumOf(clues, factors))) - isIt;
      for (const { id, weight } of clues) slopes[id] += error * weight;
    }
    for (const id of Object.keys(factors)) factors[id] -= slopes[id] / (examples.length * 4);
  }
  return Object.fromEntries(Object.entries(factors).map(([id, factor]) => [id, Number(factor.toFixed(1))]));
}

const browser = await launch({ executablePath: lightBrowser() });
for (const [set, threshold] of Object.entries({ forms: ENOUGH_FOR_SEARCH, pagers: ENOUGH_FOR_TURN })) {
  const examples = await examplesIn(browser, set);
  const errorsOf = (some, factors) =>
    some.filter(({ clues, isIt }) => sumOf(clues, factors) >= threshold !== isIt).length;
  let heldOut = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const { true: tested = [], false: taught } = Object.fromEntries(
      [true, false].map((isHeld) => [isHeld, examples.filter((each) => (each.fold === fold) === isHeld)]),
    );
    heldOut += errorsOf(tested, fit(taught, threshold));
  }
  const [stated, factors] = [errorsOf(examples, {}), fit(examples, threshold)];
  console.log(
    `${set}: ${examples.length} examples. Wrong with the stated weights: ${stated}; fitted on other sites: ${heldOut}`,
    factors,
  );
  console.log(heldOut < stated ? 'Multiply the stated weights by these.' : 'Keep the stated weights.');
}
await browser.close();
