import { LIMITS } from '../model/limits.js';
import type { PropertySchema } from '../model/schema.js';
import type { Settings } from '../model/settings.js';
import type { Offer } from '../offer/offer.js';
import type { Withheld } from '../safety/verdict.js';
import { toolOf } from '../tools/built-in.js';
import { isBuiltIn } from '../tools/definitions.js';
import type { Descriptor } from '../tools/descriptor.js';
import { serialized } from '../webmcp/registry.js';
import type { Approval } from './approval.js';
import type { Selection } from './shared.js';

/** The outcome of one scan of the live page. */
export interface Findings extends Selection {
  offer: Offer;
}

const bytesOf = (descriptor: Descriptor): number =>
  new TextEncoder().encode(serialized(descriptor) + descriptor.name).length + 80;

function withoutChoices(descriptor: Descriptor): Descriptor {
  const open = ({ enum: choices, items, ...rest }: PropertySchema): PropertySchema => ({
    ...rest,
    ...(items && { items: open(items) }),
    ...(choices && { description: 'Find choices with describe_page' }),
  });
  const properties = Object.fromEntries(
    Object.entries(descriptor.inputSchema.properties).map(([name, property]) => [name, open(property)]),
  );
  return { ...descriptor, inputSchema: { ...descriptor.inputSchema, properties } };
}

/** The tools that the settings allow and the limits have room for. */
export function withinLimits(all: Descriptor[], { tools }: Settings): { kept: Descriptor[]; dropped: Withheld[] } {
  const allowed = all.filter(
    (tool) => !tool.isBuiltIn || !tools || tools.includes(tool.name) || tools.includes(toolOf(tool)?.name ?? ''),
  );
  const kept: Descriptor[] = [];
  const dropped: Withheld[] = [];
  let room = LIMITS.descriptorBytes;
  for (const whole of allowed) {
    const descriptor =
      whole.kind !== 'custom' && bytesOf(whole) > Math.min(room, LIMITS.descriptorBytes / 3)
        ? withoutChoices(whole)
        : whole;
    const fits = kept.length < LIMITS.tools && bytesOf(descriptor) <= room;
    if (fits) room -= bytesOf(kept[kept.push(descriptor) - 1] as Descriptor);
    else dropped.push({ code: 'limit', sideEffect: descriptor.risk.sideEffect, label: descriptor.name });
  }
  return { kept, dropped };
}

/** Which of the tools on offer register. The built-in names come first, so that the limits never drop them. */
export function select(offered: Descriptor[], settings: Settings, approval: Approval | undefined): Selection {
  const ranked = offered.toSorted((a, b) => Number(isBuiltIn(b.name)) - Number(isBuiltIn(a.name)));
  const { kept: candidates, dropped } = withinLimits(ranked, settings);
  const selection = { candidates, kept: settings.approvedOnly ? [] : candidates, dropped };
  return settings.approvedOnly && approval ? approval(selection, settings.prefix) : selection;
}
