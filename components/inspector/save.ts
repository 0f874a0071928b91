import { html, type TemplateResult } from 'lit';
import { SAVE_KEY } from '../../src/model/keys.js';
import { messageOf } from '../../src/model/text.js';
import type { Corrections } from './corrections.js';

/** Stores a block for the whole site. It rejects with a message for the owner. */
type Save = (block: string) => Promise<void>;

/** The button that saves, where the site has a way to. The page is then loaded again, with the block that was saved. */
export function savePart(corrections: Corrections): TemplateResult | undefined {
  const save = Reflect.get(document, Symbol.for(SAVE_KEY)) as Save | undefined;
  if (!save) return undefined;
  const onClick = async ({ target }: Event): Promise<void> => {
    const outcome = (target as Element).nextElementSibling as Element;
    outcome.textContent = '';
    try {
      await save(corrections.markup);
      corrections.undo();
      location.reload();
    } catch (error) {
      outcome.textContent = `Not saved. ${messageOf(error)}`;
    }
  };
  return html`<button class="primary" @click=${onClick}>Save for all visitors</button>
    <small aria-live="polite" class="failed"></small>`;
}
