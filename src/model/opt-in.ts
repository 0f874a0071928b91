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
