// MooTools replaces these globals with classes of its own. The browser's are still the parents of their subclasses.
// The bundles use these in their place, also inside the polyfills.
export const Document = Object.getPrototypeOf(XMLDocument) as typeof globalThis.Document;
export const Element = Object.getPrototypeOf(HTMLElement) as typeof globalThis.Element;
export const Event = Object.getPrototypeOf(CustomEvent) as typeof globalThis.Event;
