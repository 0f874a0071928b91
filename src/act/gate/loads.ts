import { baseAddress, currentAddress, parseAddress } from '../../dom/address.js';
import { attribute, create, fromDocument, hasAttribute, listen, query, queryAll } from '../../dom/node.js';
import { groupBy } from '../../model/collections.js';
import { actionOf, overridden } from '../../tree/forms.js';

/** A page load that the page has started, and that we hold back. */
export interface Load {
  url: URL;
  replaces: boolean;
  /** Present for a POST. */
  body?: FormData;
  form?: HTMLFormElement;
  submitter?: HTMLElement | null;
  /** A link to go by, where its own attributes must hold for the load. */
  link?: HTMLElement;
  /** Set where the address could not be worked out as the browser would encode it. */
  isApproximate?: boolean;
  /** Set where it is reached by going back. */
  isBack?: boolean;
}

/** Pages have their own `navigation` and `Navigation`, which replace the browser's. */
export const navigationApi = (): Navigation | undefined =>
  globalThis.navigation instanceof EventTarget && 'currentEntry' in navigation ? navigation : undefined;

export const linkIn = (click: Event): Element | undefined =>
  click
    .composedPath()
    .find((target): target is Element => target instanceof HTMLAnchorElement && hasAttribute(target, 'href'));

export function actionAddress(form: Element, submitter?: Element | null): URL {
  return parseAddress(actionOf(form, submitter) || location.href, baseAddress()) ?? currentAddress();
}

/** The load that submitting would start, for browsers that have no Navigation API to say so. */
export function loadOfForm(form: HTMLFormElement, submitter: HTMLElement | null | undefined, isPost: boolean): Load {
  const url = actionAddress(form, submitter);
  const entries = new FormData(form, submitter);
  if (isPost) return { url, replaces: false, body: entries, form, submitter };
  url.search = String(
    new URLSearchParams([...entries].map(([name, value]) => [name, typeof value === 'string' ? value : value.name])),
  );
  const encoding = attribute(form, 'accept-charset') || fromDocument(document, 'characterSet');
  return {
    url,
    replaces: false,
    body: undefined,
    form,
    submitter,
    isApproximate: !/utf-?8/i.test(encoding) && /%[89a-f]/i.test(url.search),
  };
}

function targetOf(element: Element, submitter?: Element | null): string {
  const base = query(document, 'base[target]');
  const own =
    submitter && hasAttribute(submitter, 'formtarget')
      ? attribute(submitter, 'formtarget')
      : attribute(element, 'target');
  return own || (base ? attribute(base, 'target') : '');
}

export function opensElsewhere(element: Element, submitter?: Element | null): boolean {
  // In a frame, the parent is another page, whose loads this one cannot see or hold.
  const here = window === window.top ? /^(_self|_top|_parent)?$/i : /^(_self)?$/i;
  return !here.test(targetOf(element, submitter));
}

/** What is made for a frame of this page would leave the visitor on a bare page, if the tab went there. */
export const targetsFrame = (element: Element, submitter?: Element | null): boolean =>
  queryAll(document, 'iframe[name]:not([name=""])').some(
    (frame) => attribute(frame, 'name') === targetOf(element, submitter),
  );

/** Keeps a submission in this tab, where it can be seen and held. The markup is put back once it has been read. */
export function keepInTab(form: Element, submitter?: Element | null): void {
  if (!opensElsewhere(form, submitter)) return;
  const [element, name] =
    submitter && hasAttribute(submitter, 'formtarget') ? [submitter, 'formtarget'] : [form, 'target'];
  const { getAttribute, setAttribute, removeAttribute } = Element.prototype;
  const before = getAttribute.call(element, name);
  setAttribute.call(element, name, '_self');
  setTimeout(() => (before === null ? removeAttribute.call(element, name) : setAttribute.call(element, name, before)));
}

/** Sends exactly what was held, through a form of our own, so that the page's handlers do not run a second time. */
function submitCopy({ url, body, form, submitter }: Load): void {
  const entries = body ? [...body] : [...url.searchParams];
  const copy = Object.assign(create('form'), {
    method: body ? 'post' : 'get',
    action: url.href,
    target: '_self',
    hidden: true,
  });
  if (form)
    Object.assign(copy, {
      enctype: overridden(form, submitter, 'enctype'),
      acceptCharset: attribute(form, 'accept-charset'),
    });
  listen<FormDataEvent>(
    copy,
    'formdata',
    (event) => {
      event.stopPropagation();
      for (const [name, value] of entries) event.formData.append(name, value);
    },
    {},
  );
  fromDocument(document, 'documentElement').append(copy);
  copy.submit();
}

export function startLoad(load: Load): void {
  if (load.isBack) history.back();
  else if (load.link) load.link.click();
  else if (load.body || load.isApproximate) submitCopy(load);
  else if (load.url.href === location.href && load.url.hash) location.reload();
  else location[load.replaces ? 'replace' : 'assign'](load.url.href);
}

/** One load for several controls that each started their own: the last one's, with what the earlier ones changed. */
export function combineLoads(held: readonly Load[], here: URL): Load | undefined {
  const loads = [...groupBy(held, (load) => load.form ?? load).values()].map((group) => group.at(-1) as Load);
  const last = loads.pop();
  const url = last && parseAddress(last.url.href);
  if (!last || !url) return undefined;
  const stated = (address: URL, key: string): string => address.searchParams.getAll(key).join();
  for (const { url: earlier } of loads.filter((load) => load.url.pathname === url.pathname)) {
    for (const key of new Set(earlier.searchParams.keys())) {
      if (stated(earlier, key) === stated(here, key) || !['', stated(here, key)].includes(stated(url, key))) continue;
      url.searchParams.delete(key);
      for (const value of earlier.searchParams.getAll(key)) url.searchParams.append(key, value);
    }
  }
  return { ...last, url };
}
