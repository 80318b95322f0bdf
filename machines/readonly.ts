export type DeepReadonly<T> = { readonly [K in keyof T]: DeepReadonly<T[K]> };

/** For values that snapshots share with the running lift, so that a caller's edit cannot reach it. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
