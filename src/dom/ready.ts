import { fromDocument } from './node.js';

/** Resolves once the document is parsed and its deferred scripts have run. */
export function whenParsed(): Promise<unknown> {
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const state = fromDocument(document, 'readyState');
  const isParsed = state === 'complete' || (state === 'interactive' && timing?.domContentLoadedEventStart !== 0);
  return new Promise((resolve) => {
    if (isParsed) resolve(undefined);
    else for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, resolve, { once: true });
  });
}

/** Resolves after the next frame, so that a scan does not force the page's layout itself. A hidden tab has no frames. */
export function afterFrame(): Promise<unknown> {
  if (fromDocument(document, 'hidden')) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 100);
    requestAnimationFrame(() => resolve(clearTimeout(timer)));
  });
}
