import './element.js';
import { create, queryAll } from '../dom/node.js';
import { INSPECTOR_KEY, MEMORY_KEY, STAY_KEY } from '../model/keys.js';
import type { Options } from '../model/settings.js';
import { start, type Wcc } from './index.js';

interface StoryContext {
  id: string;
  viewMode?: string;
  /** `wcc` holds the options of `start`, or false to leave the story alone. */
  parameters: { wcc?: Options | false } & Record<string, unknown>;
}

/** Storybook's own placeholders and error displays, which are in every story's frame. */
const STORYBOOK_PARTS = '.sb-wrapper,#storybook-docs';

/** The scan ignores what is marked so, and does not list it as withheld. */
const TOOLING = 'ignore tooling';

let current: { id: string; wcc: Wcc } | undefined;
let notice: HTMLElement | undefined;

/** A call that would load another page shows its request here, and the tab stays in Storybook. */
function showRequest(request: string): void {
  notice?.remove();
  notice = Object.assign(create('p'), { role: 'status', textContent: `On a site, this would request ${request}` });
  notice.dataset.wcc = TOOLING;
  notice.style.cssText =
    'position:sticky;bottom:0;padding:8px 12px;background:#fff4d6;color:#1b1d22;font:13px monospace';
  document.body.append(notice);
}

/** No answer, run or correction of one story is left for the next. */
function endStory(): void {
  current = void current?.wcc.stop();
  notice = void notice?.remove();
  Reflect.deleteProperty(document, Symbol.for(STAY_KEY));
  for (const key of [MEMORY_KEY, INSPECTOR_KEY]) sessionStorage.removeItem(key);
}

function beginStory(options: Options | undefined): Wcc {
  for (const part of queryAll<HTMLElement>(document, STORYBOOK_PARTS)) part.dataset.wcc = TOOLING;
  Reflect.set(document, Symbol.for(STAY_KEY), showRequest);
  return start({ inspect: true, ...options });
}

/** A Storybook decorator, for any renderer, that shows the inspector beside the story. */
export function withCapabilities<Rendered>(
  story: () => Rendered,
  { id, viewMode, parameters }: StoryContext,
): Rendered {
  if (current?.id !== id || viewMode === 'docs') endStory();
  if (parameters.wcc !== false && viewMode !== 'docs') current ??= { id, wcc: beginStory(parameters.wcc) };
  return story();
}
