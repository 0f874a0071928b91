// `--markup`: an owner's `<wcc-capabilities>`, added to every page as if the site had it.
import type { BrowserContext } from 'playwright-core';
import { causeOf } from './cause.js';
import { Failure } from './failure.js';
import { readText } from './files.js';

type Attributes = [name: string, value: string][];

interface Host {
  attributes: Attributes;
  children: { tag: string; attributes: Attributes }[];
}

/** Runs in a blank page. Nothing but our own elements and their settings is kept, so the file can bring no script. */
function parse(text: string): Host[] {
  const attributesOf = ({ attributes }: Element): Attributes =>
    [...attributes].flatMap(({ name, value }) => (/^(?!on|inspect$|style$)[a-z-]+$/.test(name) ? [[name, value]] : []));
  return [...new DOMParser().parseFromString(text, 'text/html').querySelectorAll('wcc-capabilities')].map((host) => ({
    attributes: attributesOf(host),
    children: [...host.querySelectorAll('wcc-tool,wcc-hint')].map((child) => ({
      tag: child.localName,
      attributes: attributesOf(child),
    })),
  }));
}

/** Runs in each page. It parses no HTML, which a Trusted Types policy would forbid, and keeps out of the body, which a router may replace. */
function add(hosts: Host[]): void {
  const build = (tag: string, attributes: Attributes): Element => {
    const element = Document.prototype.createElement.call(document, tag);
    for (const [name, value] of attributes) element.setAttribute(name, value);
    return element;
  };
  const append = (): void => {
    for (const { attributes, children } of hosts) {
      const host = build('wcc-capabilities', attributes);
      host.append(...children.map((child) => build(child.tag, child.attributes)));
      document.documentElement.append(host);
    }
  };
  if (window === top) addEventListener('DOMContentLoaded', append, { capture: true, once: true });
}

export async function addMarkup(context: BrowserContext, file: string): Promise<void> {
  const text = await readText(file).catch((cause: unknown) => {
    throw new Failure(`Cannot read ${file}: ${causeOf(cause)}.`, { cause });
  });
  const page = await context.newPage();
  const hosts = await page.evaluate(parse, text).finally(() => page.close());
  if (hosts.length === 0) throw new Failure(`${file} holds no <wcc-capabilities> element. Put the hints inside one.`);
  await context.addInitScript(add, hosts);
}
