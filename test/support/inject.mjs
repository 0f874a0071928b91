import { fileURLToPath } from 'node:url';

const DIST = fileURLToPath(new URL('../../dist/', import.meta.url));

/** Adds the script tag to every page of a site that does not have it. `markup` goes with it. */
export async function injectScript(context, { attributes = '', markup = () => '' } = {}) {
  await context.route('**/*', async (route) => {
    const request = route.request();
    const { pathname } = new URL(request.url());
    if (pathname.startsWith('/__wcc/')) return route.fulfill({ path: DIST + pathname.slice('/__wcc/'.length) });
    if (!request.isNavigationRequest()) return route.continue();
    const response = await route.fetch({ maxRedirects: 0 }).catch(() => undefined);
    if (!response) return route.abort().catch(() => {});
    if (!response.headers()['content-type']?.includes('html') || response.status() !== 200)
      return route.fulfill({ response });
    return route.fulfill({ response, body: `${await response.text()}${markup(pathname)}` });
  });
  // A redirect's target is not routed, so the tag is added from within the page.
  await context.addInitScript((attributes) => {
    addEventListener('DOMContentLoaded', () => {
      if (window !== top) return;
      document.head.append(
        document.createRange().createContextualFragment(`<script src="/__wcc/wcc.js" ${attributes}></script>`),
      );
    });
  }, attributes);
}
