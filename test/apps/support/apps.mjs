// Starts the real applications whose recipes are in ../shared/apps, and opens them with the script tag added.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { agentFor, until } from '../../support/browser.mjs';
import { listen, ROOT } from '../../support/site.mjs';

export const SHARED = process.env.WCC_SHARED ?? join(ROOT, '../shared');

const SIGN_IN = {
  django: { path: '/admin/login/', user: '#id_username', password: '#id_password' },
  wagtail: { path: '/admin/login/', user: '#id_username', password: '#id_password' },
  wordpress: { path: '/wp-login.php', user: '#user_login', password: '#user_pass' },
};

const SQLITE = { django: 'db.sqlite3', wagtail: 'site/db.sqlite3', mlflow: 'mlflow.db' };

export async function startApp(name, env = {}) {
  const { url, close } = await listen(createServer());
  await close();
  const folder = join(tmpdir(), 'wcc-apps', name);
  const child = spawn(join(SHARED, `apps/${name}.sh`), [new URL(url).port, folder], {
    stdio: 'ignore',
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  await Promise.race([
    until(() => fetch(url), `${name} to start`, 600_000),
    exited.then(() => Promise.reject(new Error(`${name} did not start`))),
  ]);
  return {
    name,
    url,
    folder,
    stop: () => (child.kill(), exited),
    /** The rows that an SQL query gives, one a line. */
    sql(query) {
      const read =
        'import sqlite3, sys\nfor row in sqlite3.connect(sys.argv[1], isolation_level=None).execute(sys.argv[2]): print(row)';
      const [command, ...args] =
        name in SQLITE
          ? ['python3', '-c', read, SQLITE[name]]
          : ['mariadb', '--no-defaults', '-S', 'db.sock', '-uroot', '-N', 'wp', '-e'];
      return execFileSync(command, [...args, query], { cwd: folder, encoding: 'utf8', maxBuffer: 1e8 });
    },
  };
}

export async function signIn(context, { name, url }) {
  const { path, user, password } = SIGN_IN[name];
  const page = await context.newPage();
  await page.goto(url + path, { waitUntil: 'networkidle' });
  await page.fill(user, 'admin');
  await page.fill(password, 'admin');
  await Promise.all([page.waitForNavigation(), page.press(password, 'Enter')]);
  await page.close();
}

/** `markup` is added to every page, with the script tag. */
export async function openApp(browser, app, path, { isSignedIn = false, markup = '' } = {}) {
  const context = await browser.newContext();
  if (isSignedIn) await signIn(context, app);
  await context.route('**/__wcc/*', (route) =>
    route.fulfill({ path: join(ROOT, 'dist', route.request().url().split('/').at(-1)) }),
  );
  await context.addInitScript((added) => {
    const add = () => document.body.append(document.createRange().createContextualFragment(added));
    if (window === top) addEventListener('DOMContentLoaded', add);
  }, `${markup}<script src="/__wcc/wcc.js"></script>`);
  const page = await context.newPage();
  await page.goto(app.url + path);
  return { context, page, agent: agentFor(page) };
}
