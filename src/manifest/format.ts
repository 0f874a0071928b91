import * as z from 'zod/mini';
import { RISK_ORDER } from '../model/contract.js';
import type { StoredFormat } from '../model/stored.js';

const optionalText = z.optional(z.string());

const property = z.looseObject({
  type: z.optional(z.unknown()),
  items: z.optional(z.looseObject({ type: z.optional(z.unknown()) })),
});

const tool = z.looseObject({
  name: z.string(),
  description: optionalText,
  inputSchema: z.optional(z.looseObject({ properties: z.optional(z.record(z.string(), property)) })),
  annotations: z.optional(z.record(z.string(), z.unknown())),
  /** Left out, it means low. */
  risk: z.optional(z.looseObject({ level: z.enum(RISK_ORDER) })),
  /** `learned` for a tool that comes from the file of `wcc learn`. */
  source: optionalText,
  /** Path patterns. Left out, it means every path. */
  routes: z.optional(z.array(z.string())),
  /** The property types on each route that has only some of those in `inputSchema`. */
  propertiesByRoute: z.optional(z.record(z.string(), z.record(z.string(), z.string()))),
});

const schema = z.looseObject({
  formatVersion: z.optional(z.int()),
  name: optionalText,
  description: optionalText,
  version: optionalText,
  homepage: optionalText,
  documentation: optionalText,
  tools: z.array(tool),
});

export type Manifest = z.infer<typeof schema>;
export type ManifestTool = z.infer<typeof tool>;

export const MANIFEST: StoredFormat<Manifest> = { noun: 'manifest', version: 1, schema };
