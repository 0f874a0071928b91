import type { CustomTool } from '../../model/custom-tool.js';
import { riskOf } from '../../model/risk.js';
import { titleOf } from '../definitions.js';
import type { Descriptor } from '../descriptor.js';

export function describeCustom({ name, description, inputSchema, sideEffect }: CustomTool): Descriptor {
  const risk = riskOf(sideEffect);
  const annotations = {
    untrustedContentHint: true,
    ...(sideEffect === 'none' && { readOnlyHint: true }),
    ...(risk.level !== 'low' && { consequentialHint: true }),
  } as const;
  return {
    name,
    title: titleOf(name),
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
