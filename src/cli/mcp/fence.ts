import type { BrowserContext } from 'playwright-core';

/** The header by which reading ahead asks for a page. */
const READ_AHEAD_ACCEPT = 'text/html,application/xhtml+xml';

/**
 * Keeps every tab on the given origins, and says where one tried to go. Playwright's own routing does not see a
 * redirect's later hops, so this speaks to the browser itself. A page's images, frames and requests are its own affair.
 */
export async function fence(
  context: BrowserContext,
  origins: Set<string>,
  onBlocked: (targetId: string, origin: string, isLoad: boolean) => Promise<unknown>,
): Promise<void> {
  const session = await context.browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser cannot be kept to the named sites.');
  const isTab = async (targetId: string): Promise<boolean> =>
    (await session.send('Target.getTargets')).targetInfos.some(
      (target) => target.targetId === targetId && target.type === 'page',
    );

  session.on('Fetch.requestPaused', ({ requestId, request, resourceType, frameId }) => {
    const { origin } = new URL(request.url);
    const decide = async (): Promise<unknown> => {
      const isBlocked =
        !origins.has(origin) &&
        (resourceType === 'Document' ? await isTab(frameId) : request.headers.Accept === READ_AHEAD_ACCEPT);
      if (!isBlocked) return session.send('Fetch.continueRequest', { requestId });
      const told = onBlocked(frameId, origin, false);
      await Promise.all([told, session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })]);
      return resourceType === 'Document' && onBlocked(frameId, origin, true);
    };
    // The request or the browser may be gone by now.
    decide().catch(() => undefined);
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }, { resourceType: 'XHR' }] });
}
