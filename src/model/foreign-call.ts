/** What the probe gives, in place of a tool's output, for a form that the browser has filled in, and that waits for a person to submit it. */
export const FILLED_IN = 'wcc-capabilities: filled in';
