// What agents are told about the built-in tools before any scan, so all of it must hold on every page. `wcc.js` has it.
import { LIMITS } from '../model/limits.js';
import type { Category } from '../model/report.js';
import { objectSchema, openSchema, ROWS, WHOLE, type InputSchema, type PropertySchema } from '../model/schema.js';

export interface Definition {
  /** `read` means that it leaves the visible page as it is. */
  category: Category;
  description: string;
  /** It is open where the tool's properties differ by page. */
  inputSchema: InputSchema;
}

/** A tool as the browser is told of it. */
export interface Listing extends Omit<Definition, 'category'> {
  name: string;
  title: string;
  annotations: { readOnlyHint?: boolean; untrustedContentHint?: boolean; consequentialHint?: boolean };
}

const query: PropertySchema = { type: 'string' };
export const WINDOW: Record<string, PropertySchema> = {
  offset: { type: 'integer', minimum: 0 },
  maxChars: { type: 'integer', minimum: LIMITS.minAnswerChars, maximum: LIMITS.maxAnswerChars },
};

/** Tools are listed, and kept within the limits, in this order. */
export const DEFINITIONS = {
  search: {
    category: 'search',
    description: 'Search this site and get the results.',
    inputSchema: openSchema(objectSchema({ query }, ['query'])),
  },
  filter: {
    category: 'filter',
    description: 'Filter or sort the results. Sets what is given and keeps the rest.',
    inputSchema: openSchema(objectSchema({})),
  },
  go_to_page: {
    category: 'paginate',
    description: 'Get another page of the results.',
    inputSchema: objectSchema({ page: { type: 'string', description: 'next, previous, first, last or a number' } }, [
      'page',
    ]),
  },
  open_result: {
    category: 'navigate',
    description: 'Open a result and read its page.',
    inputSchema: objectSchema({ position: { type: 'integer', minimum: 1 } }, ['position']),
  },
  navigate: {
    category: 'navigate',
    description: 'Follow a link, or press a [control], and read what shows.',
    inputSchema: objectSchema({ to: { type: 'string', description: 'back, a url or a label' } }, ['to']),
  },
  choose: {
    category: 'filter',
    description: 'Show a tab, variant or section and read the page.',
    inputSchema: openSchema(objectSchema({})),
  },
  read_results: {
    category: 'read',
    description: 'Read the results on this page.',
    inputSchema: objectSchema({ ...ROWS, ...WINDOW }),
  },
  read_page: {
    category: 'read',
    description: "Read this page's text, or its passages that match query.",
    inputSchema: objectSchema({ query, whole: WHOLE, ...WINDOW }),
  },
  describe_page: {
    category: 'read',
    description: "List this page's controls and their choices, its links, or what is withheld.",
    inputSchema: objectSchema({
      section: { type: 'string', enum: ['overview', 'links', 'refused'] },
      query,
      ...WINDOW,
    }),
  },
} satisfies Record<string, Definition>;

export type ToolName = keyof typeof DEFINITIONS;

export const isBuiltIn = (name: string): name is ToolName => Object.hasOwn(DEFINITIONS, name);

/** Whether the `tools` setting may list a name. A page's further searches are named `search_something`, and learnt ones `find_something`. */
export const isListable = (name: string): boolean => isBuiltIn(name) || /^(search|find)_/.test(name);

/** What a browser shows a person: `go_to_page` and `goToPage` give "Go to page". */
export const titleOf = (name: string): string =>
  name
    .replace(/([a-z])(?=[A-Z])|[_.-]+/g, '$1 ')
    .trim()
    .toLowerCase()
    .replace(/./, (first) => first.toUpperCase()) || name;

export const annotationsFor = (category: Category): Listing['annotations'] => ({
  ...(category === 'read' && { readOnlyHint: true }),
  untrustedContentHint: true,
});

export const withOpenNote = (description: string): string =>
  `${description} Its properties differ by page; describe_page lists them.`;

/** The tools as they are registered before a scan. */
export const FIRST_LISTINGS: Listing[] = Object.entries(DEFINITIONS).map(([name, { category, ...definition }]) => ({
  ...definition,
  name,
  title: titleOf(name),
  description: definition.inputSchema.additionalProperties
    ? withOpenNote(definition.description)
    : definition.description,
  annotations: annotationsFor(category),
}));
