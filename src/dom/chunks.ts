const PATIENCE_MS = 6000;
const RETRY_MS = 300;

const after = (ms: number): Promise<unknown> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Loads a chunk once. Each use makes two tries, and ends in time even if the server never answers. A chunk that comes
 * later is there for the next use.
 */
export function lazily<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error('A part of the script is taking too long to load.')),
        PATIENCE_MS,
      );
      loading ??= load().catch(() => after(RETRY_MS).then(load));
      loading.catch(() => (loading = undefined));
      loading.finally(() => clearTimeout(timer)).then(resolve, reject);
    });
}
