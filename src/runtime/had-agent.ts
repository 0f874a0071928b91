const AGENT_KEY = 'wcc-capabilities:agent';

/** Whether an agent has come in this tab, so that later pages start at once. With `isHere`, notes that one has. */
export function hadAgent(isHere?: true): unknown {
  try {
    return isHere ? sessionStorage.setItem(AGENT_KEY, '1') : sessionStorage.getItem(AGENT_KEY);
  } catch {
    // Without storage, each page waits for its own first call.
    return false;
  }
}
