/**
 * Loads a chunk once, and tries again at the next use if that failed. Browsers may remember a failed import, so a later
 * attempt asks for the address that the error named, with a query that makes it new.
 */
export function lazily<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  let attempts = 0;
  const retry = (error: unknown): Promise<Module> => {
    const address = /https?:\/\/[^\s?"']+/.exec(String(error))?.[0];
    if (!address || attempts++ === 0) throw error;
    return import(/* @vite-ignore */ /* webpackIgnore: true */ `${address}?retry=${attempts}`) as Promise<Module>;
  };
  return () =>
    (loading ??= load()
      .catch(retry)
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
}
