import { html, nothing, type TemplateResult } from 'lit';
import type { Diagnosis } from '../../src/inspect/diagnose.js';
import type { ExposedTool, WithheldGroup } from '../../src/inspect/exposure.js';
import type { Snippet } from '../../src/inspect/snippets.js';
import type { OtherTool } from '../../src/model/report.js';
import type { Run } from '../../src/model/run.js';
import type { State } from './state.js';

type Content = TemplateResult | typeof nothing;

export const badge = (text: string, tone = text): TemplateResult => html`<span class="badge ${tone}">${text}</span>`;

function snippet({ purpose, code }: Snippet): TemplateResult {
  const copy = ({ target }: Event): void =>
    void navigator.clipboard?.writeText(code).then(
      () => (target as Element).setAttribute('data-copied', ''),
      () => undefined,
    );
  return html`
    <div class="caption"><span>${purpose}</span><button aria-label="Copy: ${purpose}" @click=${copy}>Copy</button></div>
    <pre>${code}</pre>
  `;
}

export function toolSummary(name: string, { risk, description }: ExposedTool): TemplateResult {
  return html`<span class="line"><code>${name}</code>${badge(risk.level)}</span><small>${description}</small>`;
}

export function toolDetails(tool: ExposedTool, form: TemplateResult): TemplateResult {
  return html`
    ${form}
    <div class="caption">Evidence · confidence ${tool.confidence}</div>
    <ul>
      ${tool.evidence.map((evidence) => html`<li>${evidence}</li>`)}
    </ul>
    ${tool.grounds.length > 0 ? html`<p>Clues: ${tool.grounds.map(({ id, reason }) => html`<code title=${reason}>${id}</code> `)}</p>` : nothing}
    ${tool.snippets().map(snippet)}
  `;
}

export function refusalSummary({ label, count, risk, message }: WithheldGroup): TemplateResult {
  const times = count > 1 ? html` <small>× ${count}</small>` : nothing;
  return html`<span class="line"><span>${label}${times}</span>${badge(risk.level)}</span><small>${message}</small>`;
}

export function refusalDetails(group: WithheldGroup): TemplateResult {
  return html`
    <p>Code <code>${group.code}</code>, side effect <code>${group.risk.sideEffect}</code>.</p>
    ${group.rules.length > 0 ? html`<p>Rules: ${group.rules.map((id) => html`<code>${id}</code> `)}</p>` : nothing}
    ${group.snippets().map(snippet)}
  `;
}

export function runSummary({ tool, status, startedAt, durationMs, effect, errorCode }: Run): TemplateResult {
  const facts = [new Date(startedAt).toLocaleTimeString(), `${durationMs} ms`, effect ?? errorCode].filter(Boolean);
  return html`<span class="line"><code>${tool}</code>${badge(status)}</span><small>${facts.join(' · ')}</small>`;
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
  { tool, answer }: Required<State>['lastCall'],
  run: Run | undefined,
  close: () => void,
): TemplateResult {
  const size = `${JSON.stringify(answer).length.toLocaleString('en')} characters`;
  return html`
    <div class="answer">
      <div class="caption">
        <span role="status"
          ><code>${tool}</code> ${badge(answer.status)} ${size}${run ? ` · ${run.durationMs} ms` : ''}</span
        >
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
