// Loads only where `approved-only` is set.
import type { Withheld } from '../classify/verdict.js';
import { departureOf } from '../manifest/compare.js';
import { MANIFEST, type Manifest } from '../manifest/format.js';
import { MANIFEST_PATH, type Settings } from '../model/settings.js';
import { parseStored } from '../model/stored.js';
import { messageOf } from '../model/text.js';
import type { Descriptor } from '../tools/descriptor.js';

/** Why the owner's manifest does not approve a tool on the current path, if it does not. */
export type Approval = (tool: Descriptor, prefix: string) => Withheld | undefined;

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

function approvalBy(manifests: Manifest[]): Approval {
  return (tool, prefix) => {
    const [path, label] = [location.pathname, prefix + tool.name];
    // Beside another script's tool of the same name, ours is listed with a prefix.
    const nameIn = ({ tools }: Manifest): string =>
      tools.some(({ name }) => name === `page_${label}`) ? `page_${label}` : label;
    const drift = manifests
      .map((manifest) => departureOf(manifest, { ...tool, name: nameIn(manifest), path, route: 'this route' }))
      .find(Boolean);
    const code = drift?.change === 'added' ? 'unapproved_new' : 'unapproved_changed';
    return (
      drift && {
        code,
        label,
        sideEffect: tool.risk.sideEffect,
        element: tool.element,
        message: `The manifest does not approve it: it ${drift.detail}.`,
      }
    );
  };
}

export function loadApproval({ manifest }: Settings): Promise<Approval> {
  return Promise.all((manifest.length > 0 ? manifest : [MANIFEST_PATH]).map(fetchManifest)).then(
    approvalBy,
    (error: unknown): Approval =>
      () => ({ code: 'invalid_manifest', label: 'Every tool', sideEffect: 'none', message: messageOf(error) }),
  );
}
