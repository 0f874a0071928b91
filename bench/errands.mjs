// Errands on the applications that scripts draw, through tools alone.
import { startApp } from '../test/apps/support/apps.mjs';
import { attempt, ERRANDS } from '../test/apps/support/errands.mjs';

export async function measure(browser) {
  const rows = [];
  for (const [name, errands] of Object.entries(ERRANDS)) {
    const app = await startApp(name);
    const row = { application: name, done: 0, missed: 0, wrong: 0 };
    for (const [title, errand] of Object.entries(errands)) {
      const { verdict, why } = await attempt(browser, app, errand);
      row[verdict]++;
      if (why) console.log(`${name}, ${title}: ${verdict}, ${why}`);
    }
    await app.stop();
    rows.push(row);
  }
  return rows;
}
