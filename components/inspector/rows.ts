import { html, nothing, type TemplateResult } from 'lit';
import type { Diagnosis } from '../../src/inspect/diagnose.js';
import { hasUnrepeatableStep, hasWorked } from '../../src/inspect/errand.js';
import type { ExposedTool, WithheldGroup } from '../../src/inspect/exposure.js';
import { dangerOf, excluderOf, nameOfElement, outcomeOf, REMEDIES } from '../../src/inspect/wording.js';
import type { Ground } from '../../src/model/clue.js';
import type { OtherTool } from '../../src/model/report.js';
import type { Run } from '../../src/model/run.js';
import type { Basis } from '../../src/runtime/shared.js';
import { snippet } from './snippet.js';
import type { ShownCall } from './state.js';

type Content = TemplateResult | typeof nothing;

export const badge = (text: string, tone = text): TemplateResult => html`<span class="badge ${tone}">${text}</span>`;

export function groundList(grounds: Ground[]): Content {
  if (grounds.length === 0) return nothing;
  return html`<ul class="grounds">
    ${grounds.map(({ id, reason }) => html`<li><code>${id}</code> <small>${reason}</small></li>`)}
  </ul>`;
}

export function toolSummary(name: string, { risk, description }: ExposedTool): TemplateResult {
  return html`<span class="line"><code>${name}</code>${badge(`${risk.level} risk`, risk.level)}</span
    ><small>${description}</small>`;
}

export function toolDetails(tool: ExposedTool, form: TemplateResult): TemplateResult {
  return html`
    ${form}
    <div class="caption">Why it is offered · confidence ${tool.confidence}</div>
    <ul>
      ${tool.evidence.map((evidence) => html`<li>${evidence}</li>`)}
    </ul>
    ${tool.grounds.length > 0 ? html`<p>Clues: ${tool.grounds.map(({ id, reason }) => html`<code title=${reason}>${id}</code> `)}</p>` : nothing}
    ${tool.snippets().map(snippet)}
  `;
}

export function refusalSummary({
  label,
  code,
  count,
  risk,
  message,
  elements: [element],
}: WithheldGroup): TemplateResult {
  // Agents are not told what is excluded, but its owner is.
  const name = code === 'excluded' && element ? `Excluded: ${nameOfElement(element)}` : label;
  const times = count > 1 ? html` <small>× ${count}</small>` : nothing;
  return html`<span class="line"><span>${name}${times}</span>${badge(`${risk.level} risk`, risk.level)}</span
    ><small>${dangerOf(label, risk)} ${message}</small>`;
}

export function refusalDetails(group: WithheldGroup, basis: Basis): TemplateResult {
  const { code, risk, rules, elements } = group;
  const excluded = code === 'excluded' ? elements.slice(0, 20) : [];
  const isCritical = risk.level === 'critical' && code === 'not_get';
  return html`
    ${excluded.map((element) => html`<p>${nameOfElement(element)}, by <code>${excluderOf(element, basis)}</code></p>`)}
    <p>${isCritical ? 'Agents can at most fill it in, and only the visitor can submit it.' : REMEDIES[code]}</p>
    <p>Code <code>${code}</code>, side effect <code>${risk.sideEffect}</code>.</p>
    ${rules.length > 0 ? html`<p>Rules: ${rules.map((id) => html`<code>${id}</code> `)}</p>` : nothing}
    ${group.snippets().map(snippet)}
  `;
}

export function runSummary(run: Run): TemplateResult {
  const { tool, status, startedAt, durationMs, errorCode } = run;
  const facts = [new Date(startedAt).toLocaleTimeString(), `${durationMs} ms`, errorCode, outcomeOf(run)].filter(
    Boolean,
  );
  return html`<span class="line"><code>${tool}</code>${badge(status)}</span><small>${facts.join(' · ')}</small>`;
}

export function errandBar(calls: ShownCall[], save: () => void, forget: () => void): Content {
  const count = calls.filter(hasWorked).length;
  if (count === 0) return nothing;
  return html`
    <div class="details">
      <div class="choices">
        <button class="primary" @click=${save}>
          Save ${count} ${count === 1 ? 'call' : 'calls'} as an errand test
        </button>
        <button @click=${forget}>Start a new errand</button>
      </div>
      <small
        >Run it with <code>wcc replay errand.json</code>. It holds what you typed, and expects these answers.</small
      >
      ${hasUnrepeatableStep(calls) ? html`<small class="failed">You used the page by hand between two calls, and a replay cannot repeat that. Start a new errand if it changed what is shown.</small>` : nothing}
    </div>
  `;
}

export function runDetails({ url, input, steps }: Run): TemplateResult {
  return html`
    <pre>${url} ${JSON.stringify(input)}</pre>
    <ol>
      ${steps.map((step) => html`<li>${step}</li>`)}
    </ol>
  `;
}

export function answerPanel(
  { name, answer }: ShownCall,
  run: Run | undefined,
  outdatedBy: string | undefined,
  close: () => void,
): TemplateResult {
  const size = `${JSON.stringify(answer).length.toLocaleString('en')} characters`;
  const { status } = answer.submission ?? answer;
  return html`
    <div class="answer">
      <div class="caption">
        <span role="status">
          <code>${name}</code> ${badge(status, outdatedBy ? 'past' : status)}
          ${outdatedBy ?? `${size}${run ? ` · ${run.durationMs} ms` : ''}`}
        </span>
        <button aria-label="Close the answer" @click=${close}>✕</button>
      </div>
      ${run?.steps.length ? html`<small>${run.steps.join(' → ')}</small>` : nothing}
      <pre tabindex="0" role="group" aria-label="Answer">${JSON.stringify(answer, null, 2)}</pre>
    </div>
  `;
}

const API_MEANINGS = {
  native: 'This browser has WebMCP built in, so its agent sees the tools.',
  polyfill: 'This browser has no WebMCP of its own. The tools are registered with a polyfill.',
  missing: 'There is no document.modelContext, so no tool is registered.',
};

export function statusPanel(
  { api, problems }: Diagnosis,
  otherTools: OtherTool[],
  download: () => void,
): TemplateResult {
  const section = (title: string, items: TemplateResult[]): Content =>
    items.length > 0
      ? html`<div class="caption">${title}</div>
          <ul>
            ${items}
          </ul>`
      : nothing;
  return html`
    <div class="details">
      <p>${API_MEANINGS[api]}</p>
      ${section(
        'Why an agent might see nothing',
        problems.map((problem) => html`<li>${problem}</li>`),
      )}
      ${section(
        "Other scripts' tools",
        otherTools.map(({ name, description }) => html`<li><code>${name}</code> ${description}</li>`),
      )}
      <div><button @click=${download}>Download this page's manifest entry</button></div>
    </div>
  `;
}
