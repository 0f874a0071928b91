import { scriptOrigins } from '../dom/scripts.js';
import { CLIENT_LIMITS } from '../model/limits.js';
import { mergeSettings } from '../model/settings.js';
import { coversOrigin, isForWebMcp, parseTrialToken } from '../model/trial-token.js';
import type { SharedRuntime } from '../runtime/shared.js';
import { findContext, trialTokensInPage } from '../webmcp/context.js';
import { serialized } from '../webmcp/registry.js';

export type Api = 'native' | 'polyfill' | 'missing';

export interface Diagnosis {
  api: Api;
  /** Why an agent might see no tools, each with its fix. */
  problems: string[];
}

interface FeaturePolicy {
  features(): string[];
  allowsFeature(feature: string): boolean;
}

function apiKind(): Api {
  const context = findContext();
  if (!context) return 'missing';
  // Analytics scripts wrap `registerTool`, so it is the browser's getter that tells.
  const getter = Object.getOwnPropertyDescriptor(Document.prototype, 'modelContext')?.get;
  return String(getter).includes('[native code]') && getter?.call(document) === context ? 'native' : 'polyfill';
}

function tokenProblem(api: Api): string | undefined {
  const tokens = trialTokensInPage().map(parseTrialToken);
  const ours = tokens.flatMap((token) => (token && isForWebMcp(token) ? token : []));
  const here = ours.filter((token) => coversOrigin(token, location.origin, scriptOrigins()));
  if (here.some(({ expires }) => expires > new Date())) return undefined;
  if (here[0]) return `The origin-trial token expired on ${here[0].expires.toISOString().slice(0, 10)}. Renew it.`;
  if (ours[0])
    return `The origin-trial token is for ${ours[0].origin}, not for ${location.origin}. Register this origin.`;
  if (tokens.includes(undefined)) return 'An origin-trial token cannot be read. Copy it again, whole.';
  return api === 'native'
    ? 'The page has no origin-trial token. Unless a header sends one, only browsers with the WebMCP flag get the native API.'
    : 'The page has no origin-trial token, so Chrome does not turn on its native API. Add data-origin-trial to the script tag.';
}

export function isBlockedByPolicy(): boolean {
  const { permissionsPolicy, featurePolicy } = document as Partial<
    Record<'permissionsPolicy' | 'featurePolicy', FeaturePolicy>
  >;
  const policy = permissionsPolicy ?? featurePolicy;
  return Boolean(policy?.features().includes('tools') && !policy.allowsFeature('tools'));
}

function limitProblem(runtime: SharedRuntime): string | undefined {
  const { kept } = runtime.findings();
  const { otherTools, toolSetChanges } = runtime;
  const bytes = new Blob([...kept.map(serialized), JSON.stringify(otherTools)]).size;
  const passed =
    (kept.length + otherTools.length > CLIENT_LIMITS.tools && `more than ${CLIENT_LIMITS.tools} tools`) ||
    (bytes > CLIENT_LIMITS.descriptorBytes && 'more than 64 KiB of tool descriptions') ||
    (toolSetChanges >= CLIENT_LIMITS.changes && `changed its tools ${toolSetChanges} times`);
  return passed ? `The page has ${passed}. Some clients turn all tools off at that point.` : undefined;
}

export function diagnose(runtime: SharedRuntime | undefined): Diagnosis {
  const api = apiKind();
  const { polyfill } = mergeSettings(runtime?.basis.options ?? []);
  const problems = [
    !runtime && 'The runtime is not running. Add the script tag, or call start().',
    !isSecureContext && 'This origin is not secure. WebMCP needs HTTPS or localhost.',
    isBlockedByPolicy() && 'A Permissions-Policy header turns tools off. Remove tools=() from it.',
    api === 'native' && !originAgentCluster && 'An Origin-Agent-Cluster: ?0 header turns tools off. Remove it.',
    api === 'missing' && !polyfill && 'This browser has no WebMCP, and polyfill is off.',
    api === 'polyfill' &&
      'Only a script in the page can see a polyfill. A browser agent or an extension does not find it by itself.',
    tokenProblem(api),
    window !== top && 'This page is in a frame. Some clients see only the top-level page.',
    runtime && limitProblem(runtime),
    ...(runtime?.warnings ?? []),
  ];
  return { api, problems: problems.flatMap((problem) => problem || []) };
}
