import type { Options } from '../model/settings.js';
import { start, type Wcc } from './index.js';
import './element.js';

interface StoryContext {
  id: string;
  viewMode?: string;
  /** `wcc` holds the options of `start`, or false to leave the story alone. */
  parameters: { wcc?: Options | false } & Record<string, unknown>;
}

/** Storybook's own placeholders and error displays, which are in every story's frame. */
const STORYBOOK_PARTS = '.sb-wrapper,#storybook-docs';

let current: { id: string; wcc: Wcc } | undefined;

/** A Storybook decorator, for any renderer, that shows the inspector beside the story. */
export function withCapabilities<Rendered>(
  story: () => Rendered,
  { id, viewMode, parameters }: StoryContext,
): Rendered {
  if (current?.id !== id || viewMode === 'docs') current = void current?.wcc.stop();
  if (parameters.wcc !== false && viewMode !== 'docs') {
    const exclude = [STORYBOOK_PARTS, parameters.wcc?.exclude ?? []].flat().join();
    current ??= { id, wcc: start({ inspect: true, ...parameters.wcc, exclude }) };
  }
  return story();
}
