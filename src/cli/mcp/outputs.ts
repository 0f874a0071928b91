// What the five tools answer. Each is open, because a page's own answer adds its fields.
import * as z from 'zod';
import { RISK_ORDER } from '../../model/contract.js';

const object = z.looseObject({});
const text = z.string().optional();

const reply = z.looseObject({
  status: z.string().describe('succeeded, pending, prepared, declined, refused, stale or failed'),
  message: text,
  error: z.looseObject({ code: z.string(), message: z.string() }).optional(),
});

const capabilities = z.array(
  z.looseObject({
    name: z.string(),
    category: z.string(),
    description: z.string(),
    inputSchema: object,
    risk: z.enum(RISK_ORDER),
    values: object.optional(),
    needsConsent: z.boolean().optional(),
  }),
);

export const OPENED = reply.extend({
  site: text,
  url: text,
  title: text,
  capabilities: capabilities.optional(),
  refused: z.array(z.looseObject({ label: z.string(), code: z.string(), message: z.string() })).optional(),
});

export const LISTED = reply.extend({
  sites: z.array(z.looseObject({ site: z.string(), status: z.string(), url: text })).optional(),
  capabilities: capabilities.optional(),
});

export const RAN = reply.extend({
  site: text,
  runId: text,
  url: text,
  text,
  results: object.optional(),
  capabilities: z.object({ added: capabilities, changed: capabilities, removed: z.array(z.string()) }).optional(),
});

export const RECORDED = reply.extend({
  run: z.looseObject({ id: z.string(), tool: z.string(), status: z.string(), steps: z.array(z.string()) }).optional(),
});

export const CLOSED = reply.extend({ site: text });
