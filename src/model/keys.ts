// Copies of this code, and the command line, meet at these registered symbols on the document.
export const RUNTIME_KEY = 'wcc-capabilities.runtime';
export const PROBE_KEY = 'wcc-capabilities.probe';
export const REQUESTS_KEY = 'wcc-capabilities.requests';
export const WAITING_KEY = 'wcc-capabilities.waiting';

/** What a tab keeps in `sessionStorage`. */
export const MEMORY_KEY = 'wcc-capabilities:1';

/** The symbol on the document of a function that takes the page loads of calls, in place of the tab. */
export const STAY_KEY = 'wcc-capabilities.stay';

/** The symbol on the document of a learnt file that the command line gives, in place of the site's own. */
export const LEARNED_KEY = 'wcc-capabilities.learned';

/** The symbol on the document of a way to store the inspector's block, as the WordPress plugin gives. */
export const SAVE_KEY = 'wcc-capabilities.save';

/** The event on the document after each scan. */
export const SCAN_EVENT = 'wcc-capabilities:scan';

/** The inspector's entry in `sessionStorage`. */
export const INSPECTOR_KEY = 'wcc-capabilities:inspector';

/** What the probe gives, in place of a tool's output, for a form that the browser has filled in, and that waits for a person to submit it. */
export const FILLED_IN = 'wcc-capabilities: filled in';
