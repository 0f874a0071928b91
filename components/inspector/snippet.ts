import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Snippet } from '../../src/inspect/snippets.js';

/** What came of the last press of Copy. It holds only for that very code. */
let last: { code: string; outcome: string } | undefined;

/** A page on plain HTTP has no `navigator.clipboard`, and a permissions policy may close it. */
async function copy(code: string, shown: Element): Promise<string> {
  try {
    await navigator.clipboard.writeText(code);
    return 'Copied';
  } catch {
    getSelection()?.selectAllChildren(shown);
    return document.execCommand('copy') ? 'Copied' : 'Not copied. It is selected: press Ctrl+C or ⌘C';
  }
}

export function snippet({ purpose, code }: Snippet): TemplateResult {
  const onClick = async ({ target }: Event): Promise<void> => {
    const button = target as Element;
    last = { code, outcome: await copy(code, button.parentElement?.nextElementSibling as Element) };
    (button.previousElementSibling as Element).textContent = last.outcome;
  };
  return html`
    <div class="caption">
      <span>${purpose}</span>
      <small aria-live="polite" class="outcome" .textContent=${live(last?.code === code ? last.outcome : '')}></small>
      <button aria-label="Copy: ${purpose}" @click=${onClick}>Copy</button>
    </div>
    <pre>${code}</pre>
  `;
}
