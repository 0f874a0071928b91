// Loads only where `approved-only` is set.
import { contractsFor } from '../manifest/compare.js';
import { MANIFEST, type Manifest } from '../manifest/format.js';
import { excessOver, typesOf, type Contract } from '../model/contract.js';
import type { RefusalCode } from '../model/refusals.js';
import { keepingOnly } from '../model/schema.js';
import { MANIFEST_PATH, type Settings } from '../model/settings.js';
import { parseStored } from '../model/stored.js';
import { messageOf } from '../model/text.js';
import type { Withheld } from '../safety/verdict.js';
import type { Descriptor } from '../tools/descriptor.js';
import type { Selection } from './shared.js';

/** As much of a tool as the owner's manifest approves on the current path, and why the rest is left out. */
interface Ruling {
  approved?: Descriptor;
  objections: Withheld[];
}

type Judge = (tool: Descriptor, prefix: string) => Ruling;

export type Approval = (selection: Selection, prefix: string) => Selection;

const TIMEOUT_MS = 10_000;

async function fetchManifest(address: string): Promise<Manifest> {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return parseStored(MANIFEST, await response.text());
  } catch (cause) {
    throw new Error(
      `approved-only is set, but ${address} cannot be used: ${messageOf(cause)}. Nothing is registered.`,
      { cause },
    );
  }
}

/** Why a contract does not cover a tool, and the properties that would be left out if that were all. */
function shortfallOf(agreed: Contract, tool: Descriptor): { excess: string[]; unlisted: string[]; isFatal: boolean } {
  const types = typesOf(tool.inputSchema);
  const excess = excessOver(agreed, { properties: types, risk: tool.risk.level });
  const unlisted = Object.keys(types).filter((name) => agreed.properties[name] !== types[name]);
  const isNeeded = (name: string): boolean =>
    Object.hasOwn(agreed.properties, name) || Boolean(tool.inputSchema.required?.includes(name));
  // A write or an owner's tool may do something else altogether without one of its properties.
  const canBeTrimmed = tool.finding?.target && tool.kind !== 'write' && agreed.risk === tool.risk.level;
  const isFatal =
    excess.length > 0 && (!canBeTrimmed || unlisted.some(isNeeded) || unlisted.length === Object.keys(types).length);
  return { excess, unlisted, isFatal };
}

function rulingBy(manifest: Manifest, tool: Descriptor, label: string): Ruling {
  const objection = (code: RefusalCode, what: string, detail: string): Withheld => ({
    code,
    label: what,
    sideEffect: tool.risk.sideEffect,
    element: tool.element,
    message: `The manifest does not approve it: it ${detail}. To approve it, run wcc manifest with --out again.`,
  });
  // Beside another script's tool of the same name, ours is listed with a prefix.
  const listedAs = manifest.tools.some(({ name }) => name === `page_${label}`) ? `page_${label}` : label;
  const [least] = contractsFor(manifest, listedAs, location.pathname, tool.inputSchema)
    .map((agreed) => shortfallOf(agreed, tool))
    .sort((a, b) => Number(a.isFatal) - Number(b.isFatal) || a.excess.length - b.excess.length);
  if (!least) return { objections: [objection('unapproved_new', label, 'is new on this route')] };
  const { excess, unlisted, isFatal } = least;
  if (isFatal) return { objections: [objection('unapproved_changed', label, excess.join(' and '))] };
  if (unlisted.length === 0) return { approved: tool, objections: [] };
  const elementOf = (name: string): Element | undefined =>
    tool.finding?.target?.properties.find((each) => each.name === name)?.field.element;
  return {
    approved: {
      ...tool,
      inputSchema: keepingOnly(tool.inputSchema, (name) => !unlisted.includes(name)),
      isPinned: true,
    },
    objections: unlisted.map((name) => ({
      ...objection('unapproved_new', `${label}: ${name}`, 'is a new property, which is left out'),
      element: elementOf(name),
    })),
  };
}

/** A tool gets what all the manifests approve. */
function judgeBy(manifests: Manifest[]): Judge {
  return (tool, prefix) =>
    manifests.reduce<Ruling>(
      ({ approved, objections }, manifest) => {
        const next = approved && rulingBy(manifest, approved, prefix + tool.name);
        return { approved: next?.approved, objections: [...objections, ...(next?.objections ?? [])] };
      },
      { approved: tool, objections: [] },
    );
}

export async function loadApproval({ manifest }: Settings): Promise<Approval> {
  const judge = await Promise.all((manifest.length > 0 ? manifest : [MANIFEST_PATH]).map(fetchManifest)).then(
    judgeBy,
    (error: unknown): Judge =>
      () => ({
        objections: [{ code: 'invalid_manifest', label: 'Every tool', sideEffect: 'none', message: messageOf(error) }],
      }),
  );
  return ({ candidates, dropped }, prefix) => {
    const rulings = candidates.map((tool) => judge(tool, prefix));
    return {
      candidates,
      kept: rulings.flatMap(({ approved }) => approved ?? []),
      dropped: [...dropped, ...rulings.flatMap(({ objections }) => objections)],
    };
  };
}
