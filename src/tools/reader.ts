// What the tools that only read have in common.
import { LIMITS } from '../model/limits.js';
import type { PropertySchema } from '../model/schema.js';
import type { Finding } from './tool.js';

export const WINDOW: Record<string, PropertySchema> = {
  offset: { type: 'integer', minimum: 0 },
  maxChars: { type: 'integer', minimum: LIMITS.minAnswerChars, maximum: LIMITS.maxAnswerChars },
};

export const ON_EVERY_PAGE: Finding = { evidence: ['Every page can be read'] };
