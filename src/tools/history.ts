import type { ToolHistory } from '../model/history.js';
import type { Finding } from './tool.js';
export function historyOf(finding: Finding | undefined): ToolHistory {
  const changed = finding?.target?.properties.flatMap(({ name, formerly }) =>
    formerly ? [[name, formerly] as const] : [],
  );
  return { isRecent: finding?.isRecent, formerly: Object.fromEntries(changed ?? []) };
}
