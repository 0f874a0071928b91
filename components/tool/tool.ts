import { ContextEvent } from '@lit/context';
import { optInOf } from '../../src/dom/settings.js';
import { optInContext, type OptInHost } from '../context.js';
import { BaseElement } from '../define.js';

/**
 * Opts one form, or a set of like forms, in as a tool. It works only inside `<wcc-capabilities>`.
 *
 * @element wcc-tool
 * @attr for - A selector for the form, or for a container of controls.
 * @attr name - The tool's name.
 * @attr mode - `search`, `filter`, `prepare` or `confirm`.
 * @attr description - What the tool does, for agents and for the confirmation dialog.
 */
export class WccTool extends BaseElement {
  static observedAttributes = ['for', 'name', 'mode', 'description'];

  #host: OptInHost | undefined;

  connectedCallback(): void {
    this.dispatchEvent(new ContextEvent(optInContext, this, (host) => (this.#host = host)));
    if (!this.#host) console.warn('wcc-capabilities: <wcc-tool> has no effect here. Put it inside <wcc-capabilities>.');
    this.attributeChangedCallback();
  }

  disconnectedCallback(): void {
    this.#host?.set(this, undefined);
    this.#host = undefined;
  }

  attributeChangedCallback(): void {
    this.#host?.set(this, optInOf(this));
  }
}
