// Copies of this code, and the command line, meet at these registered symbols on the document.
export const RUNTIME_KEY = 'wcc-capabilities.runtime';
export const PROBE_KEY = 'wcc-capabilities.probe';
export const WAITING_KEY = 'wcc-capabilities.waiting';

/** What a tab keeps in `sessionStorage`. */
export const MEMORY_KEY = 'wcc-capabilities:1';
