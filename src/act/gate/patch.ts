/** Replaces a method until the signal aborts. It is left alone if it is frozen, or if the page has since replaced ours. */
export function patchUntil<Owner extends object, Key extends keyof Owner>(
  signal: AbortSignal,
  owner: Owner | undefined,
  key: Key,
  wrap: (original: Owner[Key]) => Owner[Key],
): void {
  const original = owner?.[key];
  if (!owner || !original) return;
  const wrapper = wrap(original);
  Reflect.set(owner, key, wrapper);
  signal.addEventListener('abort', () => owner[key] === wrapper && Reflect.set(owner, key, original));
}
