// Takes the manual's pictures from the example shop and from WordPress. Run it after a build.
import { createShop } from '../examples/shop/shop.mjs';
import { launch } from '../test/support/browser.mjs';
import { answerStatus, button, callTool, correct, panel } from '../test/support/inspector.mjs';
import { listen, ROOT } from '../test/support/site.mjs';
import { startWordPress, uploadPlugin } from '../test/wordpress/server.mjs';

const { url, close } = await listen(createShop().server);
const browser = await launch();

async function picture(name, height, prepare) {
  const page = await browser.newPage({ viewport: { width: 1200, height } });
  await page.goto(url);
  await prepare(page);
  await page.screenshot({ path: `${ROOT}docs-site/${name}.png` });
}

await picture('inspector', 640, async (page) => {
  await callTool(page, 'search', { query: 'lamp' });
  await page.waitForURL(/q=lamp/);
  await answerStatus(page).waitFor();
  await button(page, 'Call search').waitFor();
});

await picture('correcting', 900, async (page) => {
  await correct(page, page.locator('main [name=max]'), 'A filter');
  await panel(page).getByLabel('Name').fill('max_euros');
  await page.keyboard.press('Tab');
  await panel(page).getByText('max_euros of filter').waitFor();
});

const wordpress = await startWordPress();
await picture('wordpress', 560, async (page) => {
  await page.request.post(`${wordpress.url}/wp-login.php`, { form: { log: 'admin', pwd: 'admin' } });
  await uploadPlugin(page, wordpress.url);
  await page.getByRole('link', { name: 'See which tools agents get' }).click();
  await page.getByText('It works').waitFor();
});

await browser.close();
await Promise.all([close(), wordpress.stop()]);
