import { Host } from '../host.js';

/**
 * Opts one form, or a set of like forms, in as a tool. It works only inside `<wcc-capabilities>`.
 *
 * @element wcc-tool
 * @attr for - A selector for the form, or for a container of controls.
 * @attr name - The tool's name.
 * @attr mode - `search`, `filter`, `prepare` or `confirm`.
 * @attr description - What the tool does, for agents and for the confirmation dialog.
 */
export class WccTool extends Host {
  static observedAttributes = ['for', 'name', 'mode', 'description'];
}
