// The controls on a page that `wcc learn` may try: those whose words and markup show no change.
import { elementsOf, type Field } from '../../controls/field.js';
import { fieldLabelOf } from '../../detect/hints/learned.js';
import { signatureOf } from '../../detect/list/repeats.js';
import { fieldsOf, type Page } from '../../detect/page.js';
import { chromeAround } from '../../detect/regions.js';
import { mayBePressed, type ViewControl } from '../../detect/view-controls.js';
import { matches, query, queryAll, rawText } from '../../dom/node.js';
import { finish } from '../../dom/steps.js';
import { isExactly, mentions } from '../../lexicon/match.js';
import { isClearFilter } from '../../offer/filter/clear-filter.js';
import type { Offer } from '../../offer/offer.js';
import { viewsOf } from '../../offer/views.js';
import { judgeField } from '../../safety/field-rules.js';
import { withoutSecrets } from '../../safety/secrets.js';
import { judgeViewControl } from '../../safety/view-rules.js';
import { formOf } from '../../tree/forms.js';
import { looksPressable } from '../../tree/page-tree.js';
import { codeOf, FIELDS } from '../../tree/roles.js';
import { boxOf, childrenOf, closest, lineage, parentOf, precedes, surroundings, within } from '../../tree/structure.js';
import { linesOf } from '../../tree/text.js';
import { kindSelectorFor, labelFor } from '../selector.js';

export interface Control {
  as: 'view' | 'filter' | 'choose';
  for: string;
  label: string;
  /** The first line of a label that has several. */
  title?: string;
  /** Whether the scan offers it already. It is then tried for what lies behind it, and for what it sends. */
  isOffered: boolean;
  /** Whether it stands in the frame that the site's pages share. */
  isShared: boolean;
  /** Whether its label may be a signed-in visitor's own: in their account's menu, or in any list. */
  isPersonal: boolean;
  opensFilters?: boolean;
}

export interface FoundControl extends Control {
  element: Element;
}

const MOST_ELEMENTS = 6000;
const MENU_CHARS = 400;
const NATIVE = 'a,button,summary,[role=button],[role=link],[role=menuitem]';

export const isSignOut = (element: Element): boolean => isExactly(rawText(element).slice(0, 40), 'signOut');

/** An account's menu, and the button that opens it, may carry a person's name. */
function isOfAccount(element: Element, label: string): boolean {
  const isMenu = (near: Element): boolean => rawText(near).length < MENU_CHARS && within(near, NATIVE).some(isSignOut);
  return (
    /\b(account|profile|avatar|user)\b/.test(codeOf(element)) ||
    query(element, '[class*=avatar i],[alt*=avatar i]') !== undefined ||
    label.includes('@') ||
    (chromeAround(element) !== undefined && /^(\p{Lu}[\p{L}.'-]+ ){1,2}\p{Lu}[\p{L}'-]+$/u.test(label)) ||
    surroundings(element, 2).some(isMenu)
  );
}

/** One of several like entries outside a menu, as a list of projects or of contacts has. */
function isEntry(element: Element): boolean {
  const entry = closest(element, 'li,tr,[role=row],[role=listitem],[role=treeitem]') ?? boxOf(element);
  const like = childrenOf(parentOf(entry) ?? entry, 50).filter((each) => signatureOf(each) === signatureOf(entry));
  return like.length > 2 && !closest(element, '[role=menu],[role=menubar],[role=toolbar],[role=tablist]');
}

/** What a script makes pressable, with no role. A pointer cursor is inherited, so the outermost counts. */
function pressableParts({ tree, inventory }: Page): Element[] {
  return inventory.roots
    .flatMap((root) => queryAll(root, 'div,span,li,img,p,td,[onclick],[role=menuitem]').slice(0, MOST_ELEMENTS))
    .filter((element) => {
      if (!looksPressable(tree, element) || !tree.isShown(element)) return false;
      const parent = parentOf(element);
      const isInherited = parent && tree.styleOf(parent)('cursor') === 'pointer';
      return !isInherited && !query(element, `${NATIVE},${FIELDS}`) && !(parent && closest(parent, NATIVE));
    });
}

function pressesOn({ page, searches, filters, writes, filterOpener }: Offer): FoundControl[] {
  const { tree, inventory, list } = page;
  const views = finish(viewsOf(page));
  const taken = new Set([
    ...fieldsOf(page).flatMap(elementsOf),
    ...[searches, filters].flat().flatMap(({ properties }) => properties.map(({ submitter }) => submitter)),
    ...searches.map(({ opener }) => opener),
    ...writes.map(({ form }) => form.element),
  ]);
  const isInRow = (element: Element): boolean => Boolean(list?.isClear && list.holds(element));
  const all = new Set([...views.keys(), ...inventory.buttons, ...inventory.links, ...pressableParts(page)]);
  return [...all].flatMap((element) => {
    const view = views.get(element);
    const isOffered = view !== undefined && !view.verdict;
    const asLearnt: ViewControl = { element, sign: 'learned', isOn: undefined };
    const isFree =
      mayBePressed(page, view ?? asLearnt) && !isInRow(element) && !view?.isOn && !matches(element, 'summary');
    const isOthers =
      !isOffered && lineage(element).some((near) => taken.has(near) || (near !== element && views.has(near)));
    const label = isFree && !isOthers && labelFor(tree, element);
    if (!label || (!isOffered && judgeViewControl(page, asLearnt))) return [];
    const [title] = linesOf(tree, [element], { limit: 100 });
    return {
      as: 'view',
      title,
      for: kindSelectorFor(element),
      label,
      isOffered,
      isShared: Boolean(chromeAround(element)),
      isPersonal: isOfAccount(element, label) || (!isOffered && isEntry(element)),
      opensFilters: element === filterOpener,
      element,
    };
  });
}

function fieldsOn({ page, filters, choosers, withheld }: Offer): FoundControl[] {
  const control = (field: Field, as: Control['as'], isOffered: boolean): FoundControl | [] => {
    const { element } = field;
    const label = fieldLabelOf(field);
    const isPrivate = withoutSecrets(label) !== label;
    const isNamed = label !== '' && !mentions(label, 'settings');
    const isPressed = /^(links|sections)$/.test(field.kind) || matches(element, '[role=tablist]');
    return isNamed && !isPrivate && !isPressed && !(field.type === 'text' && field.bounds?.format)
      ? {
          as,
          for: kindSelectorFor(element),
          label,
          isOffered,
          isShared: false,
          isPersonal: isOfAccount(element, label),
          element,
        }
      : [];
  };
  const doubtful = new Set(withheld.flatMap(({ code, element }) => (code === 'no_evidence' && element) || []));
  const isDoubtful = (field: Field): boolean =>
    (doubtful.has(field.element) || doubtful.has(formOf(field.element) as Element)) &&
    !judgeField(page, field) &&
    (page.list?.isClear ? !matches(field.element, 'textarea') : field.type === 'one');
  const unclear = filters
    .flatMap(({ properties }) => properties)
    .filter((each) => !each.isVouched && !isClearFilter(page, each));
  return [
    ...fieldsOf(page)
      .filter(isDoubtful)
      .flatMap((field) => control(field, page.list?.isClear ? 'filter' : 'choose', false)),
    ...unclear.flatMap(({ field }) => control(field, 'filter', true)),
    ...(choosers?.properties ?? []).flatMap(({ field }) => control(field, 'choose', true)),
  ];
}

export const controlsOn = (offer: Offer): FoundControl[] =>
  offer.closed
    ? []
    : [...pressesOn(offer).sort((a, b) => (precedes(a.element, b.element) ? -1 : 1)), ...fieldsOn(offer)];
