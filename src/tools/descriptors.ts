// What agents are told about each tool. This loads on every page; the code that runs a tool loads at the first call.
import { mainMenu } from '../classify/menu.js';
import type { Offer } from '../classify/offer.js';
import type { SearchTarget } from '../classify/search.js';
import { quotable, type Target } from '../classify/target.js';
import type { CustomTool } from '../model/custom-tool.js';
import type { Capability, Category } from '../model/report.js';
import { riskOf, type SideEffect } from '../model/risk.js';
import { objectSchema } from '../model/schema.js';
import { shorten, tidy } from '../model/text.js';
import { SCHEMAS, targetSchema } from './schemas.js';

export interface Descriptor extends Capability {
  /** Which code runs it. */
  kind: 'search' | 'filter' | 'write' | 'custom' | 'fixed';
  annotations: { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };
  /** Whether it stays registered after the page stops offering it. An owner's tool ends when it is removed. */
  isBuiltIn: boolean;
  element?: Element;
}

function fixed(
  name: keyof typeof SCHEMAS,
  category: Category,
  description: string,
  evidence: string,
  element?: Element,
): Descriptor {
  const reads = category === 'read';
  return {
    name,
    category,
    description,
    inputSchema: SCHEMAS[name],
    risk: riskOf(reads ? 'none' : 'local'),
    confidence: reads ? 1 : 0.9,
    evidence: [evidence],
    kind: 'fixed',
    annotations: { ...(reads && { readOnlyHint: true }), untrustedContentHint: true },
    isBuiltIn: true,
    element,
  };
}

export function forTarget(
  kind: 'search' | 'filter' | 'write',
  target: Target,
  description: string,
  sideEffect: SideEffect,
  element?: Element,
  inputSchema = targetSchema(target),
): Descriptor {
  return {
    name: target.name,
    category: kind,
    description: shorten(tidy(description), 500),
    inputSchema,
    risk: riskOf(sideEffect),
    confidence: Math.round(target.confidence * 100) / 100,
    evidence: target.evidence,
    kind,
    annotations: { untrustedContentHint: true },
    isBuiltIn: target.description === undefined,
    element: element ?? target.properties[0]?.field.element,
  };
}

function describeSearch(search: SearchTarget): Descriptor {
  const label = search.name === 'search' ? '' : quotable(search.label);
  const own = `Search ${label ? `with the box labelled "${label}"` : 'this site'} and get the results.`;
  return forTarget('search', search, search.description || own, 'local', search.opener);
}

function describeNavigate(menu: string[]): Descriptor {
  const description = shorten(`A link's label${menu.length > 0 ? `, such as: ${menu.join(', ')}` : ''}`, 150);
  return {
    ...fixed('navigate', 'navigate', 'Follow a link and read the page.', 'The page has safe links'),
    inputSchema: objectSchema({ to: { type: 'string', description } }, ['to']),
  };
}

export function describeCustom({ name, description, inputSchema, sideEffect }: CustomTool): Descriptor {
  const risk = riskOf(sideEffect);
  const annotations = {
    untrustedContentHint: true,
    ...(sideEffect === 'none' && { readOnlyHint: true }),
    ...(risk.level !== 'low' && { consequentialHint: true }),
  } as const;
  return {
    name,
    category: 'custom',
    description,
    inputSchema,
    risk,
    confidence: 1,
    evidence: ['The application registered it'],
    kind: 'custom',
    annotations,
    isBuiltIn: false,
  };
}

/** The tools that have something to act on, in the order in which they are worth keeping. */
export function describeOffer({ page, searches, filters, closed }: Offer, writes: Descriptor[]): Descriptor[] {
  if (closed) return [];
  const menu = mainMenu(page);
  const always = 'Every page can be read';
  return [
    ...searches.slice(0, 1).map(describeSearch),
    ...filters.map((filter) =>
      forTarget(
        'filter',
        filter,
        filter.description || 'Filter or sort the results. Sets what is given and keeps the rest.',
        'local',
      ),
    ),
    ...(page.pager
      ? [
          fixed(
            'go_to_page',
            'paginate',
            'Get another page of the results.',
            'The page has a pager',
            page.pager.elements[0],
          ),
        ]
      : []),
    ...(page.list?.hasLinks
      ? [
          fixed(
            'open_result',
            'navigate',
            'Open a result and read its page.',
            'The results have links',
            page.list.container,
          ),
        ]
      : []),
    ...(menu ? [describeNavigate(menu)] : []),
    fixed('read_results', 'read', 'Read the results on this page.', always, page.list?.container),
    fixed('read_page', 'read', "Read this page's text, or its passages that match query.", always),
    fixed(
      'describe_page',
      'read',
      "List this page's controls and their choices, its links, or what is withheld.",
      always,
    ),
    ...writes,
    ...searches.slice(1).map(describeSearch),
  ];
}
