// What a preview, such as a story, shares with calls and with the inspector.

/** The symbol on the document of a function that takes the page loads of calls, in place of the tab. */
export const STAY_KEY = 'wcc-capabilities.stay';

/** The inspector's entry in `sessionStorage`. */
export const INSPECTOR_KEY = 'wcc-capabilities:inspector';
