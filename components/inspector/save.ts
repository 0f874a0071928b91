import { html, type TemplateResult } from 'lit';
import { isValidSelector } from '../../src/dom/node.js';
import type { Correction } from '../../src/inspect/corrections.js';
import { SAVE_KEY } from '../../src/model/keys.js';
import { messageOf } from '../../src/model/text.js';

/** What a site gives so that its corrections can be saved from the panel. */
interface Saver {
  /** The elements that it has printed from what is saved now. */
  hosts: Element[];
  /** Stores a block in their place. It rejects with a message for the owner. */
  save(block: string): Promise<void>;
}

export const findSaver = (): Saver | undefined => Reflect.get(document, Symbol.for(SAVE_KEY)) as Saver | undefined;

/** The button that saves, where the site has a way to. The page is then loaded again, with the block that was saved. */
export function savePart(corrections: { all: Correction[]; markup: string; undo(): void }): TemplateResult | undefined {
  const saver = findSaver();
  if (!saver) return undefined;
  const onClick = async ({ target }: Event): Promise<void> => {
    const outcome = (target as Element).nextElementSibling as Element;
    outcome.textContent = '';
    try {
      if (!corrections.all.every((each) => isValidSelector(each.for)))
        throw new Error('A correction above has no valid selector. Give it one, or remove it.');
      await saver.save(corrections.markup);
      corrections.undo();
      location.reload();
    } catch (error) {
      outcome.textContent = `Not saved. ${messageOf(error)}`;
    }
  };
  return html`<button class="primary" @click=${onClick}>Save for all visitors</button>
    <small aria-live="polite" class="failed"></small>`;
}
