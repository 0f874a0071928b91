export const MODES = ['search', 'filter', 'prepare', 'confirm'] as const;
export type Mode = (typeof MODES)[number];

/** The attributes of a `<wcc-tool>`, as written. */
export interface OptIn {
  for: string;
  name: string;
  mode: string;
  description: string;
}

export const TOOL_NAME = /^[A-Za-z0-9_.-]{1,64}$/;

const BUILT_IN_TOOLS = [
  'search',
  'filter',
  'go_to_page',
  'open_result',
  'navigate',
  'read_results',
  'read_page',
  'describe_page',
] as const;
export type BuiltInTool = (typeof BUILT_IN_TOOLS)[number];

export function isBuiltIn(name: string): name is BuiltInTool {
  return (BUILT_IN_TOOLS as readonly string[]).includes(name);
}
