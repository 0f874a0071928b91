import { elementsOf } from '../controls/field.js';
import { isReachable } from '../detect/openers.js';
import type { Page } from '../detect/page.js';
import { attribute, matches, query } from '../dom/node.js';
import { finish, mapped, where, type Steps } from '../dom/steps.js';
import { groupBy } from '../model/collections.js';
import { REFUSALS } from '../model/refusals.js';
import type { Refusal } from '../model/report.js';
import { riskOf } from '../model/risk.js';
import { shorten, tidy } from '../model/text.js';
import { judgeLink } from '../safety/link-rules.js';
import { withoutSecrets } from '../safety/secrets.js';
import type { Withheld } from '../safety/verdict.js';
import { formOf } from '../tree/forms.js';
import { TOOLING } from '../tree/page-tree.js';
import { nearest } from '../tree/structure.js';
import type { Offer } from './offer.js';
import { viewsOf } from './views.js';

export const HIDDEN = 'Hidden element';

function withheldLink(page: Page, element: Element): Withheld | [] {
  const use = page.pager?.elements.includes(element)
    ? 'control'
    : page.list?.holds(element) && page.link(element).url
      ? 'result'
      : 'navigate';
  const verdict = judgeLink(page, element, use);
  if (!verdict) return [];
  const label = verdict.code === 'other_site' ? 'Links to other sites' : (page.link(element).wording[0] ?? 'Link');
  return { ...verdict, element, label };
}

/** A control in a result's own form is known by that form's button, such as "Add to basket". */
function deedOf({ tree, list, link }: Page, control: Element): string | undefined {
  const form = formOf(control);
  const button = form && list?.holds(form) && query(form, 'button:not([type=button i]),[type=submit i]');
  return button && tree.isShown(button) ? link(button).wording[0] : undefined;
}

/** Everything that is withheld. Judging every link is the costly part, so this waits until somebody asks. */
export function* findWithheld({ page, withheld, closed, writes, searches, filters }: Offer): Steps<Withheld[]> {
  if (closed) return [{ ...closed, label: 'This page' }];
  const { tree, inventory } = page;
  const views = yield* viewsOf(page);
  const links = (yield* mapped(inventory.links, (element) =>
    views.has(element) ? [] : withheldLink(page, element),
  )).flat();
  const offered = new Set(writes.flatMap(({ form, items = [] }) => [form, ...items].map(({ element }) => element)));
  const optedIn = (element: Element): boolean => Boolean(nearest(element, (near) => offered.has(near)));
  const fields = [...page.looseFields, ...page.placedFields];
  const targets = [...searches, ...filters].flatMap(({ properties }) => properties.map(({ submitter }) => submitter));
  const known = new Set([
    ...fields.flatMap(elementsOf),
    ...targets,
    ...searches.map(({ opener }) => opener),
    ...(page.pager?.elements ?? []),
  ]);
  const buttons = yield* where(
    inventory.buttons,
    (button) =>
      !known.has(button) &&
      !views.has(button) &&
      !formOf(button) &&
      matches(button, 'button,input,[role=button]') &&
      !optedIn(button),
  );
  const labelled = [
    ...(yield* mapped(buttons, (element): Withheld => ({
      code: 'scripted',
      sideEffect: 'persistent',
      element,
      label: page.link(element).wording.find((text) => /[\p{L}\d]/u.test(text)) ?? 'Unnamed button',
    }))),
    ...[...views.values()].flatMap(({ verdict, element, label }) =>
      verdict && !known.has(element) && !formOf(element) && !optedIn(element) ? { ...verdict, element, label } : [],
    ),
    ...withheld,
    ...links,
    ...inventory.frames.map((element): Withheld => ({
      code: 'frame',
      sideEffect: 'none',
      element,
      label: attribute(element, 'title') || 'Frame',
    })),
  ];
  // A field may be drawn by its label, and a row's links wait offstage until it is pointed at.
  const isSeen = (element: Element): boolean =>
    matches(element, 'a[href]')
      ? tree.isRendered(element) && !nearest(element, (near) => tree.concealment(near) === 'obscured')
      : matches(element, 'button,[role=button]')
        ? tree.isShown(element)
        : tree.isRendered(element);
  const isPrivate = ({ element, code }: Withheld): boolean =>
    element !== undefined && code !== 'frame' && !isSeen(element) && !isReachable(tree, element);
  return [
    ...(yield* mapped(labelled, (each) =>
      isPrivate(each) || each.code === 'hidden' ? { ...each, label: HIDDEN } : each,
    )),
    ...page.rowControls
      .filter((element) => !optedIn(element))
      .map((element): Withheld => ({
        code: 'row_control',
        sideEffect: 'persistent',
        element,
        label: deedOf(page, element) ?? 'Controls in results',
      })),
    ...inventory.excluded
      .filter((element) => !matches(element, TOOLING))
      .map((element): Withheld => ({ code: 'excluded', sideEffect: 'none', element, label: 'Excluded region' })),
    ...(page.partial ? [{ code: 'limit', sideEffect: 'none', label: 'The rest of the page' } as const] : []),
  ];
}

const found = new WeakMap<Offer, Withheld[]>();

export function allWithheld(offer: Offer): Withheld[] {
  const withheld = found.get(offer) ?? finish(findWithheld(offer));
  found.set(offer, withheld);
  return withheld;
}

/** "Delete Amber Lamp" and "Delete Blue Lamp" are one refusal, under the first one's label. */
export function groupWithheld(withheld: Withheld[]): [Withheld, ...Withheld[]][] {
  const kindOf = ({ code, sideEffect, label, message, element }: Withheld): string => {
    const address = element ? attribute(element, 'href').replace(/\d+|[?#].*/g, '') : '';
    const isGrouped = /^(other_site|download|frame)$/.test(code);
    return [
      code,
      sideEffect,
      message,
      isGrouped ? '' : code === 'opens_editor' && address ? address : message ? label : label.split(/[\s\d]/)[0],
    ].join('|');
  };
  return [...groupBy(withheld, kindOf).values()];
}

export function refusalOf(group: [Withheld, ...Withheld[]]): Refusal {
  const [{ label, code, message = REFUSALS[code], sideEffect }] = group;
  return {
    label: shorten(withoutSecrets(tidy(label)), 60) || 'Control',
    code,
    message,
    risk: riskOf(sideEffect),
    count: group.length,
  };
}
