import { createHash } from 'node:crypto';
import { shorten } from '../../model/text.js';
import type { Visit } from '../crawl/crawl.js';
import { builtScript } from '../package.js';
import { counted } from '../terminal.js';
import type { Audit, Finding, RouteReport } from './format.js';
import { markup, Markup } from './markup.js';
import { few, overviewOf, scoreLine, type Overview } from './overview.js';
import { picturesPart } from './page-pictures.js';
import { PAGE_STYLES } from './page-styles.js';

const STATUS_WORDS = { fail: '', pass: '✓ Yes:', not_applicable: '– Does not apply:', not_checked: '? Not checked:' };

const URGENCY = { MUST: 'Must fix', SHOULD: 'Should fix', MAY: 'Could improve' };

function rows(title: string, headings: string[], cells: (Markup | string | number)[][]): Markup | false {
  return (
    cells.length > 0 &&
    markup`<h3>${title}</h3><table><tr>${headings.map((text) => markup`<th>${text}`)}${cells.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}`)}`)}</table>`
  );
}

function failureSection({ id, level, problem, evidence, fixPrompt }: Finding): Markup {
  return markup`<section id="${id}"><h3><b class="${level}">${URGENCY[level]}:</b> ${problem} <small>${id}</small></h3><ul>${evidence.map((line) => markup`<li>${line}`)}</ul>
<details><summary>Prompt for a coding agent</summary><pre>${fixPrompt}</pre></details><button type="button" data-copy>Copy the prompt</button></section>`;
}

/** The first screen. */
function overviewPart({
  gets,
  tools,
  withheld,
  failures,
  unchecked,
  changes,
  unchanged,
  notCompared,
}: Overview): Markup {
  const list = (entries: Markup[], most: number, none: string): Markup =>
    entries.length === 0
      ? markup`<p>${none}</p>`
      : markup`<ul>${entries.slice(0, most).map((entry) => markup`<li>${entry}`)}${entries.length > most && markup`<li><small>and ${entries.length - most} more, below</small>`}</ul>`;
  return markup`<div class="overview">
<section><h2>${gets}</h2>${list(
    tools.map(
      ({ name, description }) =>
        markup`<code>${name}</code> <small>${shorten(description.replace(/\. .*/, '.'), 90)}</small>`,
    ),
    10,
    'No tool.',
  )}</section>
<section><h2>Withheld from them</h2>${list(
    withheld.map(({ labels, reason }) => markup`${few(labels, 2).join(', ')} <small>${reason}</small>`),
    6,
    'Nothing.',
  )}</section>
<section><h2>Fix first</h2>${list(
    failures.map(
      ({ id, level, problem }) => markup`<b class="${level}">${URGENCY[level]}:</b> <a href="#${id}">${problem}</a>`,
    ),
    6,
    'There is nothing to fix.',
  )}</section></div>
<p class="legend"><small><b class="MUST">Must fix</b> means that agents get nothing, or something unsafe. <b class="SHOULD">Should fix</b> means that they do worse than they could.
In the pictures, <b class="pass">green</b> is offered to agents and <b class="fail">red</b> is withheld. A route is a kind of page, such as <code>/products/*</code>.</small></p>
${unchecked.length > 0 && markup`<h2>Not checked</h2><ul>${unchecked.map((line) => markup`<li>${line}`)}</ul>`}
${changes && markup`<h2>Since the baseline</h2><ul>${changes.length > 0 ? changes.map(([kind, detail]) => markup`<li>${kind}: ${detail}`) : markup`<li>${unchanged}`}</ul>`}
${notCompared.length > 0 && markup`<h2>Not compared with the baseline</h2><ul>${notCompared.map((line) => markup`<li>${line}`)}</ul>`}`;
}

/** A route's later page is shown if it has something that the first does not. */
function picturedAmong(visits: Visit[]): Visit[] {
  const namesOn = ({ tools, forms }: Visit): string[] => [
    ...tools.map(({ name }) => name),
    ...forms.map(({ key }) => key),
  ];
  return visits.filter(
    (visit, index) => index === 0 || namesOn(visit).some((name) => !namesOn(visits[0] as Visit).includes(name)),
  );
}

function routeSection(
  { route, title, tools, refused, otherTools, census }: RouteReport,
  visits: Visit[],
  isOpen: boolean,
): Markup {
  const flaws = (tool: RouteReport['otherTools'][number]): string =>
    [tool.exposesSecret && 'Takes a secret', tool.writesWithoutHint && 'Writes without a hint']
      .filter(Boolean)
      .join('. ');
  return markup`<details ${isOpen && 'open'}><summary><code>${route}</code> <small>${title} · ${counted(tools.length, 'tool')} · ${counted(refused.length, 'refusal')}</small></summary>
    <div class="route"><div>${picturedAmong(visits).map(({ pictures, url, address }) => picturesPart(pictures, url.replace(address.origin, '')))}</div><div>
    ${rows(
      'Offered',
      ['Tool', 'Risk', 'Arguments'],
      tools.map(({ name, risk, inputSchema, source }) => [
        markup`<code>${name}</code>${source && markup` <small>from wcc learn</small>`}`,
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
  const { target, createdAt, productVersion, browserVersion, findings, routes } = audit;
  const overview = overviewOf(audit);
  const script = builtScript('audit-page').replace(/<(\/script|!--)/gi, '\\x3c$1');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}"><title>Agent tools audit of ${target}</title><style>${new Markup(PAGE_STYLES)}</style>
<main><h1>Agent tools audit</h1>
<small>${target} · ${overview.extent} · ${createdAt.slice(0, 10)}</small>
${overviewPart(overview)}
<h2>Findings</h2>${overview.failures.map(failureSection)}
<details><summary>The other checks <small>${scoreLine(audit)}</small></summary><ul>${findings.filter(({ status }) => status !== 'fail').map(({ status, title }) => markup`<li><b class="${status}">${STATUS_WORDS[status]}</b> ${title}`)}</ul></details>
<h2>Routes</h2>${routes.map((report, index) =>
    routeSection(
      report,
      visits.filter(({ route }) => route === report.route),
      index === 0,
    ),
  )}
<h2>For agents</h2><p>This report has four tools of its own. A browser may refuse to call them in a file that is opened from disk, so serve it:
<code>npx wcc mcp REPORT.html</code> gives them to an MCP client, and <code>python3 -m http.server --bind 127.0.0.1</code> in its folder to a browser.</p>
<small>wcc-capabilities ${productVersion} · Chromium ${browserVersion}</small></main>
<script type="application/json" id="audit">${new Markup(JSON.stringify(audit).replaceAll('<', '\\u003c'))}</script>
<script>${new Markup(script)}</script></html>`.text;
}
