// An audit of a site whose sitemap has 50,000 addresses: whether it finds each route, how long it takes and its peak memory.
import { wcc } from '../test/support/cli.mjs';
import { html, serve } from '../test/support/site.mjs';

const ADDRESSES = 50_000;
const REPORT_PEAK = "process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

/** A name with no digit in it, which nothing marks as an id. */
const word = (index) => index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

const LARGE = {
  '/products/*': (id) => `/products/${word(id)}-lamp`,
  '/products/*/reviews': (id) => `/products/${word(id)}-lamp/reviews`,
  '/blog/*/*': (id) => `/blog/${2000 + (id % 26)}/${word(id)}`,
  '/people/*': (id) => `/people/${id}`,
};
const SINGLE = ['/contact', '/help/returns', '/stores'];

export async function measure() {
  const makers = Object.values(LARGE);
  const many = Array.from({ length: ADDRESSES - SINGLE.length }, (_, id) => makers[id % makers.length](id));
  const site = await serve({
    '/sitemap.xml': ({ headers }) =>
      `<urlset>${[...many, ...SINGLE].map((path) => `<url><loc>http://${headers.host}${path}</loc></url>`).join('')}</urlset>`,
    '/robots.txt': '',
    '*': html('<main><h1>A page</h1></main>'),
  });
  const began = performance.now();
  const { json, stderr } = await wcc(['audit', site.url, '--json'], {
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_PEAK)}` },
  });
  const seconds = Math.round((performance.now() - began) / 1000);
  await site.close();
  const wanted = ['/', ...Object.keys(LARGE), ...SINGLE];
  const found = wanted.filter((route) => json.coverage.seen.includes(route));
  return [
    {
      routes: wanted.length,
      found: found.length,
      reported: json.routes.length,
      seconds,
      'peak, MB': Math.round(/peak (\d+)/.exec(stderr)[1] / 1024),
    },
  ];
}
