// What the choices of a link or of a form's control put into the address, read with nothing pressed.
import { isSetByLinks, type Choice, type Field } from '../controls/field.js';
import { addressOf } from '../detect/links.js';
import { attribute, matches } from '../dom/node.js';
import { paramsIn, placeIn } from '../dom/params.js';
import type { Params } from '../model/learned.js';
import type { PageTree } from '../tree/page-tree.js';

/** Undefined where only a script knows, or the choice leads to another page. */
export function paramsOfChoice(tree: PageTree, field: Field, { element }: Pick<Choice, 'element'>): Params | undefined {
  const link = matches(element, 'a[href]') ? addressOf(tree, element) : undefined;
  if (link || isSetByLinks(field)) return link && placeIn(link) === placeIn(tree.url) ? paramsIn(link) : undefined;
  const name = attribute(matches(element, 'option') ? field.element : element, 'name');
  const isNative = name !== '' && matches(element, 'form :is(option,input)');
  return isNative ? { ...paramsIn(tree.url), [name]: (element as HTMLInputElement).value } : undefined;
}
