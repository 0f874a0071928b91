// What an owner has said that a picked element should be, as hints and exclusions.
import { elementsOf } from '../controls/field.js';
import { containerOf, signatureOf, type Item } from '../detect/list/repeats.js';
import type { Page } from '../detect/page.js';
import { isValidSelector, matches, queryAll, tagOf } from '../dom/node.js';
import type { Hint, HintKind } from '../model/hint.js';
import { hintOf, quoted } from '../model/markup.js';
import { matchesPath } from '../model/paths.js';
import { split, type Options } from '../model/settings.js';
import { labelsOf } from '../tree/names.js';
import { childrenOf, contains, lineage, within } from '../tree/structure.js';
import { partsOfField } from './hiding.js';
import { itemsAround } from './items-around.js';
import { selectorFor, type Elements } from './selector.js';

export type Intent = Exclude<HintKind, 'result'> | 'hidden';

export interface Correction {
  id: string;
  as: HintKind | 'hidden';
  for: string;
  paths?: string;
  name?: string;
  description?: string;
  /** How many elements the selector matched, by the path of each page on which it was tried. */
  checked: Record<string, number>;
}

type Target = Pick<Correction, 'as' | 'for'>;

const PRESSABLE = 'a,button,[role=button],[role=link],input,select,textarea,[onclick]';

const pressableAt = (element: Element): Element =>
  lineage(element, 4).find((near) => matches(near, PRESSABLE)) ?? element;

function resultsAt(element: Element): Target[] {
  const items = itemsAround(element);
  const heads = items.map(([first]) => first) as Elements;
  const containers = [...new Set(items.flatMap((item) => containerOf(item) ?? []))];
  if (containers.length > 1) return [{ as: 'result', for: selectorFor(heads, { isChanging: true }) }];
  return [{ as: 'results', for: selectorFor([containers[0] ?? element]) }];
}

/** The same control in each result. */
function openersLike({ list }: Page, control: Element): Elements {
  const rows = list?.holds(control) ? list.items : itemsAround(control);
  const twinsIn = (row: Item): Element[] =>
    row
      .flatMap((part) => within(part, CSS.escape(tagOf(control))))
      .filter((each) => signatureOf(each) === signatureOf(control));
  const place = rows.map((row) => twinsIn(row).indexOf(control)).find((index) => index >= 0) ?? 0;
  return [...new Set([control, ...rows.flatMap((row) => twinsIn(row)[place] ?? [])])] as Elements;
}

/** The control that a label or a part belongs to, or the group that a link or a chip is one of. */
function fieldAt(page: Page, element: Element): Elements {
  const fields = [...page.forms.flatMap((form) => form.fields), ...page.looseFields, ...page.placedFields];
  const own = fields.find((field) =>
    [...elementsOf(field), ...labelsOf(page.tree, field.element)].some((part) => contains(part, element)),
  );
  if (own) return partsOfField(own);
  const isChoice = matches(pressableAt(element), PRESSABLE) || childrenOf(element, 2).length < 2;
  const group = lineage(pressableAt(element), 4)
    .slice(1)
    .find((near) => childrenOf(near, 2).length > 1);
  return [(isChoice && group) || element];
}

export function targetsFor(intent: Intent, page: Page, element: Element): Target[] {
  const control = pressableAt(element);
  switch (intent) {
    case 'results':
      return resultsAt(element);
    case 'open':
      return [{ as: intent, for: selectorFor(openersLike(page, control), { isChanging: true }) }];
    case 'next':
      return [{ as: intent, for: selectorFor([control], { isChanging: true }) }];
    case 'field':
      return [{ as: intent, for: selectorFor(fieldAt(page, element)) }];
    case 'safe':
      return [{ as: intent, for: selectorFor([control]) }];
    default:
      return [{ as: intent, for: selectorFor([element]) }];
  }
}

const isHint = (correction: Correction): correction is Correction & Hint => correction.as !== 'hidden';

/** An `exclude` that is no selector would turn every tool off. */
const exclusionOf = (corrections: Correction[]): string =>
  corrections.flatMap((each) => (!isHint(each) && isValidSelector(each.for) ? each.for : [])).join(', ');

export const optionsFor = (corrections: Correction[]): Options => ({
  exclude: exclusionOf(corrections),
  hints: corrections.filter(isHint),
});

/** One element that holds them all. */
export function markupFor(corrections: Correction[]): string {
  const exclude = exclusionOf(corrections);
  const hints = corrections.filter(isHint).map((hint) => {
    const attributes = (['as', 'for', 'paths', 'name', 'description'] as const).flatMap((name) =>
      hint[name] ? [[name, hint[name]] as const] : [],
    );
    return `\n  ${hintOf(Object.fromEntries(attributes))}`;
  });
  return `<wcc-capabilities${exclude && ` exclude=${quoted(exclude)}`}>${hints.join('')}${hints.length > 0 ? '\n' : ''}</wcc-capabilities>`;
}

/** The correction with what it matches on this page, if it counts here. */
export function checkedOn({ tree, inventory }: Page, correction: Correction): Correction {
  const { pathname } = tree.url;
  const paths = split(correction.paths ?? '');
  if (paths.length > 0 && !paths.some((path) => matchesPath(path, pathname))) return correction;
  const count = isValidSelector(correction.for)
    ? inventory.roots.flatMap((root) => queryAll(root, correction.for)).length
    : 0;
  return { ...correction, checked: { ...correction.checked, [pathname]: count } };
}
