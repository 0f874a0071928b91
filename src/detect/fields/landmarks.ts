import type { PageTree } from '../../tree/page-tree.js';
import type { Inventory } from '../../tree/walk.js';
import type { ResultList } from '../list/result-list.js';
import type { Pager } from '../pager/find-pager.js';

/** What the fields that are known by their place beside the results are found from. */
export interface Landmarks {
  tree: PageTree;
  inventory: Inventory;
  list: ResultList | undefined;
  pager: Pager | undefined;
}
