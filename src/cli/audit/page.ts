import { createHash } from 'node:crypto';
import type { Mark } from '../../inspect/observe.js';
import { VIEWPORT } from '../browser.js';
import { SCREENSHOT_HEIGHT, type Visit } from '../crawl.js';
import { builtScript } from '../package.js';
import { counted } from '../terminal.js';
import { LEVELS, type Audit, type Finding, type RouteReport } from './format.js';
import { Markup, markup } from './markup.js';
import { PAGE_STYLES } from './page-styles.js';

const STATUS_WORDS = { fail: '✕ Fails', pass: '✓ Passes', not_applicable: '– Does not apply' };

function rows(title: string, headings: string[], cells: (Markup | string | number)[][]): Markup | false {
  return (
    cells.length > 0 &&
    markup`<h3>${title}</h3><table><tr>${headings.map((text) => markup`<th>${text}`)}${cells.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}`)}`)}</table>`
  );
}

function findingSection({ id, level, title, status, evidence, fixPrompt }: Finding): Markup {
  const summary = markup`<b class="${status}">${STATUS_WORDS[status]}</b> ${title} <small>${level} · ${id}</small>`;
  if (status !== 'fail') return markup`<li>${summary}`;
  return markup`<details ${level === 'MAY' ? '' : 'open'}><summary>${summary}</summary><ul>${evidence.map((line) => markup`<li>${line}`)}</ul>
    <details><summary>Prompt for a coding agent</summary><pre>${fixPrompt}</pre></details></details>`;
}

function markOn({ kind, label, box: { x, y, width, height } }: Mark): Markup {
  return markup`<g class="${kind}"><rect x="${x}" y="${y}" width="${width}" height="${height}"/><text x="${Math.min(x, VIEWPORT.width - 160)}" y="${Math.max(y - 6, 18)}">${label}</text></g>`;
}

function screenshot({ screenshot: image, marks, route }: Visit): Markup | false {
  const shown = marks.filter(({ box }) => box.y < SCREENSHOT_HEIGHT);
  return (
    image !== undefined &&
    markup`<div class="shot" tabindex="0" role="group" aria-label="Screenshot of ${route}"><div>
    <img loading="lazy" alt="The page, with what is offered in green and what is withheld in red" src="data:image/jpeg;base64,${image}">
    <svg aria-hidden="true" viewBox="0 0 ${VIEWPORT.width} ${SCREENSHOT_HEIGHT}">${shown.map(markOn)}</svg></div></div>`
  );
}

function routeSection(
  { route, title, tools, refused, otherTools, census }: RouteReport,
  visit: Visit | undefined,
  isOpen: boolean,
): Markup {
  const flaws = (tool: RouteReport['otherTools'][number]): string =>
    [tool.exposesSecret && 'Takes a secret', tool.writesWithoutHint && 'Writes without a hint']
      .filter(Boolean)
      .join('. ');
  return markup`<details ${isOpen && 'open'}><summary><code>${route}</code> <small>${title} · ${counted(tools.length, 'tool')} · ${counted(refused.length, 'refusal')}</small></summary>
    <div class="route">${visit && screenshot(visit)}<div>
    ${rows(
      'Offered',
      ['Tool', 'Risk', 'Arguments'],
      tools.map(({ name, risk, inputSchema }) => [
        markup`<code>${name}</code>`,
        risk.level,
        Object.keys(inputSchema.properties).join(', '),
      ]),
    )}
    ${rows(
      "Other scripts' tools",
      ['Tool', 'Description', 'Flags'],
      otherTools.map((tool) => [markup`<code>${tool.name}</code>`, tool.description, flaws(tool)]),
    )}
    ${rows(
      'Every interactive element',
      ['Count', 'Tool or reason', 'For example'],
      census.map(({ count, tool, reason, examples }) => [
        count,
        tool ? markup`<code>${tool}</code>` : (reason ?? ''),
        examples.join(', '),
      ]),
    )}
    </div></div></details>`;
}

/** One file that needs nothing else. Its policy lets only its own script run, whatever the audited site has put in it. */
export function auditPage(audit: Audit, visits: Visit[]): string {
  const { target, createdAt, productVersion, browserVersion, scorecard, findings, routes, changes, stoppedBy } = audit;
  const script = builtScript('audit-page').replace(/<(\/script|!--)/gi, '\\x3c$1');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const score = (level: (typeof LEVELS)[number]): Markup => {
    const { passed, failed } = scorecard[level];
    return markup`<p><b class="${failed > 0 ? 'fail' : 'pass'}">${passed} of ${passed + failed}</b>${level} checks pass</p>`;
  };
  return markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}"><title>Agent tools audit of ${target}</title><style>${new Markup(PAGE_STYLES)}</style>
<main><h1>Agent tools audit</h1>
<small>${target} · ${createdAt.slice(0, 10)} · wcc-capabilities ${productVersion} · Chromium ${browserVersion}${stoppedBy && ` · stopped early by --${stoppedBy}`}</small>
<div class="scores">${LEVELS.map(score)}</div>
${changes && markup`<h2>Since the baseline</h2><ul>${changes.length > 0 ? changes.map(({ kind, detail }) => markup`<li>${kind.replace('_', ' ')}: ${detail}`) : markup`<li>Nothing has changed.`}</ul>`}
<h2>Findings</h2>${findings.every(({ status }) => status !== 'fail') && markup`<p>There is nothing to fix.</p>`}${findings.filter(({ status }) => status === 'fail').map(findingSection)}
<details><summary>The other checks</summary><ul>${findings.filter(({ status }) => status !== 'fail').map(findingSection)}</ul></details>
<h2>Routes</h2>${routes.map((report, index) =>
    routeSection(
      report,
      visits.find(({ route }) => route === report.route),
      index === 0,
    ),
  )}</main>
<script type="application/json" id="audit">${new Markup(JSON.stringify(audit).replaceAll('<', '\\u003c'))}</script>
<script>${new Markup(script)}</script></html>`.text;
}
