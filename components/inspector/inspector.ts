import { LitElement } from 'lit';
export class WccInspector extends LitElement {}
declare global { interface HTMLElementTagNameMap { 'wcc-inspector': WccInspector } }
