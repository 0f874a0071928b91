// A real WordPress behind nginx, with PHP-FPM and MariaDB, all from Debian's packages and in a folder of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { until } from '../support/browser.mjs';
import { listen, ROOT } from '../support/site.mjs';

const WORDPRESS = '/usr/share/wordpress';
const PHP_FPM = `/usr/sbin/${readdirSync('/usr/sbin').find((name) => name.startsWith('php-fpm'))}`;

const CONFIG = (folder) => `<?php
const DB_NAME = 'wp', DB_USER = 'root', DB_PASSWORD = '', DB_HOST = 'localhost:${folder}/db.sock', DB_CHARSET = 'utf8mb4',
  WP_DEFAULT_THEME = 'twentytwentythree', FS_METHOD = 'direct', DISABLE_WP_CRON = true, AUTOMATIC_UPDATER_DISABLED = true,
  WP_DEBUG = true, WP_DEBUG_DISPLAY = false, WP_DEBUG_LOG = '${folder}/debug.log';
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

const OFFLINE = `<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'offline'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
remove_action('wp_head', 'print_emoji_detection_script', 7);`;

const SEED = `require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Gear Blog', 'admin', 'admin@example.invalid', false, '', 'admin');
wp_create_user('reader', 'reader');
wp_delete_post(1, true);
$add = fn($type, $title, $text) =>
  wp_insert_post(['post_type' => $type, 'post_title' => $title, 'post_content' => $text, 'post_status' => 'publish', 'post_author' => 1]);
foreach (['Amber', 'Cobalt', 'Olive', 'Ruby'] as $colour)
  foreach (['Teapot', 'Basket', 'Lantern'] as $thing) $post = $add('post', "$colour $thing", "This is the $colour $thing. It costs 188.99.");
wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => 'A visitor', 'comment_content' => 'Buy my pills']);
$add('page', 'Staff rota', 'The lantern is lit at six.');
$add('page', 'Welcome', 'The lantern shop is open.');`;

const NGINX = (
  folder,
  port,
  user,
) => `daemon off; user ${user}; pid ${folder}/nginx.pid; error_log ${folder}/nginx.log; events {}
http {
  include /etc/nginx/mime.types; access_log off; client_max_body_size 8m;
  ${['client_body', 'fastcgi', 'proxy', 'scgi', 'uwsgi'].map((kind) => `${kind}_temp_path ${folder}/${kind};`).join(' ')}
  server {
    listen 127.0.0.1:${port}; root ${folder}/site; index index.php;
    location / { try_files $uri $uri/ /index.php?$args; }
    location /blog/ { try_files $uri $uri/ /blog/index.php?$args; }
    location ~ \\.php$ { include /etc/nginx/fastcgi.conf; fastcgi_param HTTP_HOST $http_host; fastcgi_pass unix:${folder}/php.sock; }
  }
}`;

export async function startWordPress() {
  const { url, close } = await listen(createServer());
  await close();
  const folder = mkdtempSync(join(tmpdir(), 'wcc-wp-'));
  const [site, user] = [join(folder, 'site'), userInfo().username];
  const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const run = (command, args, input) => execFileSync(command, args, { cwd: folder, encoding: 'utf8', input });
  const children = [];
  const start = (command, ...args) => children.push(spawn(command, args, { stdio: 'ignore' }));
  process.once('exit', () => children.forEach((child) => child.kill()));

  run('cp', ['-rL', WORDPRESS, site]);
  mkdirSync(join(site, 'wp-content/mu-plugins'), { recursive: true });
  write('site/wp-config.php', CONFIG(folder));
  write('site/wp-content/mu-plugins/offline.php', OFFLINE);
  symlinkSync('.', join(site, 'blog'));

  const database = ['--no-defaults', `--user=${user}`, `--datadir=${folder}/db`, '--innodb-log-file-size=8M'];
  run('mariadb-install-db', [...database, '--auth-root-authentication-method=normal', '--skip-name-resolve']);
  start('/usr/sbin/mariadbd', ...database, '--skip-networking', `--socket=${folder}/db.sock`);
  const client = ['--no-defaults', '-S', 'db.sock', '-uroot', '-N'];
  const sql = (query) =>
    execFileSync('mariadb', [...client, '-e', query], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  await until(() => sql('create database wp; select 1'), 'the database', 60_000);

  /** Runs PHP inside WordPress, and gives what it prints. */
  const php = (code, before = '') => run('php', [], `<?php ${before} require 'site/wp-load.php'; ${code}`);
  php(`${SEED} update_option('permalink_structure', '');`, `const WP_INSTALLING = true, WP_SITEURL = '${url}';`);

  const pool = `[global]\nerror_log=${folder}/php.log\n[www]\nuser=${user}\nlisten=${folder}/php.sock\npm=static\npm.max_children=3\n`;
  start(PHP_FPM, '--nodaemonize', '--allow-to-run-as-root', '--fpm-config', write('php.conf', pool));
  start(
    '/usr/sbin/nginx',
    '-e',
    `${folder}/nginx.log`,
    '-c',
    write('nginx.conf', NGINX(folder, new URL(url).port, user)),
  );
  await until(async () => (await fetch(url)).ok, 'WordPress', 60_000);

  return {
    url,
    folder,
    php,
    sql: (query) => sql(`use wp; ${query}`),
    async stop() {
      await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** What an administrator does with the zip. */
export async function uploadPlugin(page, url) {
  await page.goto(`${url}/wp-admin/plugin-install.php?tab=upload`);
  await page.locator('#pluginzip').setInputFiles(`${ROOT}dist/wcc-capabilities-wordpress.zip`);
  await page.getByRole('button', { name: 'Install Now' }).click();
  await page.getByRole('link', { name: 'Activate Plugin' }).click();
  await page.getByText('Plugin activated').waitFor();
}
