// Older libraries give arrays a `toJSON`, which makes `JSON.stringify` write each as a quoted text.

/** A value that `JSON.stringify` writes rightly, whoever calls it. It is a copy only where that is needed. */
export function serializable<Value>(value: Value): Value {
  if (!('toJSON' in Array.prototype) || typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return Object.defineProperty(value.map(serializable), 'toJSON', {}) as Value;
  const entries = Object.keys(value).map((key) => [key, serializable(value[key as keyof Value])]);
  return 'toJSON' in value ? value : (Object.fromEntries(entries) as Value);
}

export const toJson = (value: unknown): string => JSON.stringify(serializable(value));
