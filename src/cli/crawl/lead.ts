import type { Observation } from '../../inspect/observe.js';

/** An address to visit. */
export interface Lead {
  url: URL;
  /** `listed` is from a sitemap or a folder. */
  kind: Observation['leads'][number]['kind'] | 'listed';
  /** The page that links to it, as reports show it. */
  from?: string;
  /** Whether it is visited however many pages of its route have been. */
  isOwed?: boolean;
}
