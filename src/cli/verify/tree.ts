// A page as the browser's accessibility tree has it. None of our own reading goes into this.
import type { Page } from 'playwright-core';
import { best } from '../../model/collections.js';

export interface TreeNode {
  role: string;
  name: string;
  parent: TreeNode | undefined;
  children: TreeNode[];
}

const LEVELS = 6;
const AROUND_CONTENT = /^(navigation|banner|contentinfo|complementary|menu|menubar)$/;
/** The cells of one row are no list. */
const CELLS = /cell$|header$/i;

export const wordsIn = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

/** Text without what may differ between two readings of it: spaces, signs and letter case. */
export const squeezed = (text: string): string => wordsIn(text).join('');

export async function treeOf(page: Page): Promise<TreeNode[]> {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree').finally(() => session.detach());
  const byId = new Map(
    nodes.map(({ nodeId, role, name }): [string, TreeNode] => [
      nodeId,
      { role: String(role?.value ?? ''), name: String(name?.value ?? ''), parent: undefined, children: [] },
    ]),
  );
  for (const { nodeId, childIds = [] } of nodes) {
    const parent = byId.get(nodeId) as TreeNode;
    parent.children = childIds.flatMap((id) => byId.get(id) ?? []);
    for (const child of parent.children) child.parent = parent;
  }
  return [...byId.values()];
}

export function ancestry(node: TreeNode): TreeNode[] {
  const all = [node];
  for (let near = node.parent; near; near = near.parent) all.push(near);
  return all;
}

export const contentLinks = (tree: TreeNode[]): TreeNode[] =>
  tree.filter(
    (node) => node.role === 'link' && node.name && !ancestry(node).some(({ role }) => AROUND_CONTENT.test(role)),
  );

/** The links that stand where this one does, each in another entry of the same list. */
export function peersOf(link: TreeNode): TreeNode[] {
  const path = ancestry(link).slice(0, LEVELS + 1);
  const down = (node: TreeNode, roles: string[]): TreeNode | undefined => {
    if (node.role !== roles[0]) return undefined;
    if (roles.length === 1) return node.name ? node : undefined;
    return node.children.map((child) => down(child, roles.slice(1))).find(Boolean);
  };
  const groups = path.slice(1).map((entry, level) => {
    const roles = path
      .slice(0, level + 2)
      .map(({ role }) => role)
      .reverse();
    return CELLS.test(entry.role)
      ? []
      : (entry.parent?.children ?? []).flatMap((sibling) => down(sibling, roles) ?? []);
  });
  return best(groups, ({ length }) => length) ?? [link];
}
