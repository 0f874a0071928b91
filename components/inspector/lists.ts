// The three tabs that are lists of rows.
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import * as rows from './rows.js';
import type { Exposure } from '../../src/inspect/exposure.js';
import type { SharedRuntime } from '../../src/runtime/shared.js';
import type { Caller } from './caller.js';
import { downloadErrand } from './download.js';
import type { Store } from './state.js';
import { toolForm } from './tool-form.js';

/** The elements to outline. It is asked again after each scan, because the page may have drawn them anew. */
export type Marked = ((exposure: Exposure) => Element[] | undefined) | undefined;

interface Row {
  key: string;
  summary: TemplateResult;
  details(): TemplateResult;
  elementsIn?: Marked;
}

export interface ListView {
  runtime: SharedRuntime | undefined;
  exposure: Exposure;
  store: Store;
  caller: Caller;
  /** Outlines these elements on the page. */
  mark(elementsIn: Marked): void;
}

function rowOf({ store, exposure, mark }: ListView, { key, summary, details, elementsIn }: Row): TemplateResult {
  const { expanded } = store.state;
  const isExpanded = expanded.includes(key);
  const toggle = (event: Event): void => {
    event.preventDefault();
    store.update({ expanded: isExpanded ? expanded.filter((each) => each !== key) : [...expanded, key] });
    if (!isExpanded) elementsIn?.(exposure)?.[0]?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    mark(elementsIn);
  };
  const [show, hide] = [(): void => mark(elementsIn), (): void => mark(undefined)];
  return html`
    <details ?open=${isExpanded} @pointerenter=${show} @focusin=${show} @pointerleave=${hide} @focusout=${hide}>
      <summary data-place="row ${key}" @click=${toggle}>${summary}</summary>
      ${isExpanded ? html`<div class="details">${details()}</div>` : nothing}
    </details>
  `;
}

function listOf(view: ListView, list: Row[], whenEmpty: string): unknown {
  if (list.length === 0) return html`<p class="details">${whenEmpty}</p>`;
  return repeat(
    list,
    ({ key }) => key,
    (row) => rowOf(view, row),
  );
}

export function toolList(view: ListView): unknown {
  const { runtime, exposure, store, caller } = view;
  const list = exposure.tools.map((tool): Row => {
    const name = runtime?.nameOf(tool.name) ?? tool.name;
    const form = (): TemplateResult =>
      toolForm({
        name,
        schema: tool.inputSchema,
        entered: store.state.entered[name] ?? {},
        running: caller.running,
        onEnter: (values) => store.update({ entered: { ...store.state.entered, [name]: values } }),
        call: (input) => void caller.call(tool, input),
      });
    return {
      key: tool.name,
      summary: rows.toolSummary(name, tool),
      details: () => rows.toolDetails(tool, form()),
      elementsIn: ({ tools }) => tools.find((each) => each.name === tool.name)?.elements,
    };
  });
  return listOf(view, list, 'No tool is offered on this page. Status says why.');
}

export function withheldList(view: ListView): unknown {
  const list = view.exposure.withheld.map((group, index): Row => ({
    key: `${index} ${group.code} ${group.label}`,
    summary: rows.refusalSummary(group),
    details: () => rows.refusalDetails(group, (view.runtime as SharedRuntime).basis),
    elementsIn: ({ withheld }) =>
      withheld.find(({ code, label }) => code === group.code && label === group.label)?.elements,
  }));
  return listOf(view, list, 'Nothing is withheld on this page.');
}

export function runList(view: ListView): unknown {
  const { runtime, store } = view;
  const { calls } = store.state;
  const list = (runtime?.runs ?? [])
    .reverse()
    .map((run) => ({ key: run.id, summary: rows.runSummary(run), details: () => rows.runDetails(run) }));
  return [
    rows.errandBar(
      calls,
      () => downloadErrand(calls),
      () => store.update({ calls: [] }),
    ),
    listOf(view, list, 'No tool has been called in this tab yet.'),
  ];
}
