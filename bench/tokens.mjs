// Tokens and calls for whole errands, against the page snapshots that an agent without tools would read.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { openApp, startApp } from '../test/apps/support/apps.mjs';
import { APPS, runStep, TASKS } from '../test/apps/support/tasks.mjs';

async function measureTask(browser, app, { path, isSignedIn, steps }, sums) {
  const { agent, page, context } = await openApp(browser, app, path, { isSignedIn });
  const snapshot = async () => (sums.snapshots += countTokens(await page.ariaSnapshot()));
  const told = new Set();
  // A model is given each tool's name, description and schema, and again whenever one is new or has changed.
  const listTools = async (needed) => {
    for (const { name, description, inputSchema } of Object.values(await agent.tools(needed))) {
      const text = JSON.stringify({ name, description, inputSchema });
      if (!told.has(text)) sums.toolList += countTokens(text);
      told.add(text);
    }
  };
  await agent.tools(steps[0][0]);
  await snapshot();
  for (const step of steps) {
    await listTools(step[0]);
    const calls = await runStep(agent, step);
    for (const { tool, input, answer } of calls)
      sums.calls += countTokens(tool + JSON.stringify(input) + JSON.stringify(answer));
    if (step[0] !== 'read_results') await snapshot();
    sums.callsPerStep.push(calls.length);
  }
  await context.close();
}

export async function measure(browser) {
  const rows = [];
  const total = { toolList: 0, calls: 0, snapshots: 0 };
  const row = (name, { toolList, calls, snapshots, callsPerStep = [] }) => ({
    application: name,
    'tool list': toolList,
    'calls and answers': calls,
    snapshots,
    ratio: Number(((toolList + calls) / snapshots).toFixed(3)),
    'calls per step': callsPerStep.join(' '),
  });
  for (const name of APPS) {
    const app = await startApp(name);
    const sums = { toolList: 0, calls: 0, snapshots: 0, callsPerStep: [] };
    try {
      for (const task of TASKS.filter((each) => each.app === name)) await measureTask(browser, app, task, sums);
    } finally {
      await app.stop();
    }
    for (const key of Object.keys(total)) total[key] += sums[key];
    rows.push(row(name, sums));
  }
  return [...rows, row('all', total)];
}
