// An element's role and state, by https://www.w3.org/TR/html-aam-1.0/ and WAI-ARIA.
import { attribute, hasAttribute, keyword, matches, tagOf } from '../dom/node.js';
import { MARKUP } from '../lexicon/markup.js';
import { foldCode } from '../lexicon/match.js';
import { lineage, surroundings } from './structure.js';

export const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
export const FIELDS = 'input:not([type=hidden i]),select,textarea';
export const OPTIONS = '[role=option],[role=menuitemradio],[role=menuitemcheckbox]';
export const CURRENT = '[aria-current]:not([aria-current=false])';
export const MAIN = 'main,[role=main]';
export const MENUS = 'nav,[role=navigation],[role=menubar],[role=menu]';
export const OVERLAYS = 'dialog,[role=dialog],[popover]';
export const COLUMN_HEADINGS = 'th,[role=columnheader]';
export const EDITABLE = '[contenteditable]:not([contenteditable=false i])';

const BY_TAG = new Map(
  Object.entries({
    ...{ button: 'button', textarea: 'textbox', option: 'option', fieldset: 'group', details: 'group' },
    ...{ main: 'main', nav: 'navigation', search: 'search', dialog: 'dialog', img: 'img' },
    ...{ ul: 'list', ol: 'list', li: 'listitem', table: 'table', tr: 'row', td: 'cell' },
    ...{ h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading' },
  }),
);
const BY_TYPE = new Map(
  Object.entries({
    ...{ submit: 'button', image: 'button', button: 'button', reset: 'button', file: 'button' },
    ...{ checkbox: 'checkbox', radio: 'radio', range: 'slider', number: 'spinbutton', search: 'searchbox', hidden: '' },
  }),
);

/** '' for an element that means nothing to us. */
export function roleOf(element: Element): string {
  const [stated = ''] = keyword(element, 'role').split(' ');
  if (stated && !/^(none|presentation)$/.test(stated)) return stated;
  const tag = tagOf(element);
  if (tag === 'input') return BY_TYPE.get((element as HTMLInputElement).type) ?? 'textbox';
  if (tag === 'select')
    return matches(element, '[multiple],[size]:not([size="1"],[size="0"])') ? 'listbox' : 'combobox';
  if (tag === 'a') return hasAttribute(element, 'href') ? 'link' : '';
  // What takes the focus keeps its role.
  return stated && !/^(button|textarea)$/.test(tag) ? '' : (BY_TAG.get(tag) ?? '');
}

/** The words of the element's id and class names. They are weak evidence: a build tool may scramble them. */
export const codeOf = (element: Element): string =>
  foldCode(`${attribute(element, 'id')} ${attribute(element, 'class')}`.slice(0, 300));

export const isDisabled = (element: Element): boolean =>
  matches(element, ':disabled') ||
  lineage(element, 2).some((near) => matches(near, '[aria-disabled=true]')) ||
  lineage(element, 1).some((near) => matches(near, 'button:disabled,.disabled'));

export const isRequired = (element: Element): boolean => matches(element, '[required],[aria-required=true i]');

const STATES = ['aria-checked', 'aria-pressed', 'aria-selected'];

/** Whether it is ticked, pressed or selected. Undefined where it does not say. */
export function statedChoice(element: Element): boolean | undefined {
  if (matches(element, 'input:is([type=checkbox i],[type=radio i]),option')) return matches(element, ':checked');
  const name = STATES.find((each) => hasAttribute(element, each));
  return name && keyword(element, name) === 'true' ? true : name ? false : undefined;
}

/** Whether it is the one in force among its like: by its state, or else by a class name on it or a wrapper. */
export const isChosen = (element: Element): boolean =>
  statedChoice(element) ??
  surroundings(element, 1).some(
    (near) =>
      matches(near, CURRENT) ||
      // `hover:active` and `not-selected` are no state.
      MARKUP.current.test(
        foldCode(attribute(near, 'class').replace(/\S*:\S*/g, '') + ' ' + attribute(near, 'id')).replace(
          /\b(not?|un) \w+/g,
          '',
        ),
      ),
  );
