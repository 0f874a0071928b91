// What an owner does in the inspector.
import { readFileSync } from 'node:fs';

export const row = (page, text) => page.locator('wcc-inspector summary', { hasText: text });
export const tab = (page, name) => page.getByRole('tab', { name });
export const panel = (page) => page.locator('wcc-inspector section');
export const answerStatus = (page) => page.locator('wcc-inspector .answer [role=status]');
export const button = (page, name) => panel(page).getByRole('button', { name });

/** Opens a tool's row, fills in its form and presses Call. */
export async function callTool(page, name, input = {}) {
  await tab(page, 'Tools').click();
  const summary = row(page, new RegExp(`^\\s*${name}`));
  if (!(await summary.evaluate(({ parentElement }) => parentElement.open))) await summary.click();
  for (const [key, value] of Object.entries(input)) {
    const control = page.locator(`wcc-inspector [data-place="${name} ${key}"]`);
    await ((await control.evaluate(({ localName }) => localName)) === 'select'
      ? control.selectOption(value)
      : control.fill(value));
  }
  await button(page, `Call ${name}`).click();
}

/** Points at an element with the picker, and resolves to what the panel says of it. */
export async function pick(page, target) {
  await tab(page, 'Correct').click();
  await target.evaluate((element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }));
  await button(page, 'Pick on the page').click();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.click(x + Math.min(width / 2, 10), y + height / 2);
  return page.getByRole('group', { name: 'What it became' }).textContent();
}

/** Picks an element, says what it should be, and resolves to the block of all corrections. */
export async function correct(page, target, intent) {
  await pick(page, target);
  await button(page, new RegExp(`^${intent}`)).click();
  return panel(page).locator('pre').textContent();
}

export async function saveErrand(page) {
  await tab(page, 'Runs').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'as an errand test').click()]);
  return readFileSync(await download.path(), 'utf8');
}
