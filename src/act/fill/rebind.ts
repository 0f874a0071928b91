import type { Property } from '../../offer/target.js';

/** Finds and classifies a tool's properties again, on the page as it is now. */
export type Rebind = () => Promise<Property[] | undefined>;
