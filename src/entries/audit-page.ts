// The script inside an HTML audit report.
import type { Audit } from '../cli/audit/format.js';
import { registerAuditTools } from '../cli/audit/page-tools.js';

registerAuditTools(JSON.parse(document.querySelector('#audit')?.textContent ?? '') as Audit).catch(console.warn);

for (const button of document.querySelectorAll('[data-copy]'))
  button.addEventListener('click', () => {
    const prompt = button.parentElement?.querySelector('pre') as HTMLElement;
    // Where the clipboard is closed to the page, the text is selected for the reader to copy.
    const select = (): void => {
      prompt.closest('details')?.setAttribute('open', '');
      getSelection()?.selectAllChildren(prompt);
    };
    (navigator.clipboard?.writeText(prompt.textContent) ?? Promise.reject(new Error('No clipboard'))).then(
      () => (button.textContent = 'Copied'),
      select,
    );
  });
