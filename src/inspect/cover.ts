// Keeps secrets and excluded parts out of a report's pictures. It changes the page, so it is only for the crawl's own tab.
import { cellsOf, ROWS } from '../detect/list/tables.js';
import { attribute, matches, query, rawText } from '../dom/node.js';
import { indexed } from '../model/collections.js';
import { tidy } from '../model/text.js';
import { cellsWithoutSecrets, MASK, valueUnder, withoutSecrets } from '../safety/secrets.js';
import { secretIn } from '../tree/forms.js';
import { bodyOf, type PageTree } from '../tree/page-tree.js';
import { closest, isElement, isText, nodesOf } from '../tree/structure.js';
import { labelsFor } from '../tree/titles.js';

/** A blur could be undone. */
function blank(element: Element): void {
  (element as HTMLElement).style?.setProperty('opacity', '0', 'important');
  (element as HTMLElement).style?.setProperty('transition', 'none', 'important');
}

function coverCells(row: Element): void {
  const top = query(closest(row, 'table,[role=grid],[role=table],[role=treegrid]') ?? row, ROWS) ?? row;
  const [cells, headings] = [row, top].map((each) => cellsOf(each).map((cell) => tidy(rawText(cell))));
  const masked = cellsWithoutSecrets(cells ?? [], top === row ? [] : (headings ?? []));
  for (const [index, cell] of indexed(cellsOf(row))) if (masked[index] === MASK) blank(cell);
}

function coverValue(tree: PageTree, box: HTMLInputElement, before: string): void {
  const label = labelsFor(tree, box)[0] ?? before;
  const isSecret =
    secretIn(box, label) ||
    [label, attribute(box, 'name')].some((name) => valueUnder(name, box.value) === MASK) ||
    withoutSecrets(box.value, label) !== box.value;
  if (box.value && isSecret) blank(box);
}

export function coverSecrets(tree: PageTree): void {
  const texts: Text[] = [];
  const stack: Node[] = [bodyOf(tree)];
  for (let node; (node = stack.pop());) {
    if (isText(node) && node.data.trim()) texts.push(node);
    if (!isElement(node) || tree.concealment(node) === 'removed') continue;
    if (tree.isExcluded(node)) blank(node);
    else if (matches(node, 'input,textarea')) coverValue(tree, node as HTMLInputElement, texts.at(-1)?.data ?? '');
    else for (const child of nodesOf(node).reverse()) stack.push(child);
    if (matches(node, ROWS)) coverCells(node);
  }
  const lines = texts.map(({ data }) => data.trim());
  for (const [index, text] of indexed(texts)) {
    const masked = withoutSecrets(lines[index] ?? '', lines[index - 1], lines[index + 1]);
    if (masked !== lines[index]) text.data = masked;
  }
}
