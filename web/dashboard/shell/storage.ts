/** A browser may forbid storage, or have it full. What would be kept then lasts until the page is left. */
export function withStorage<T>(
  area: 'localStorage' | 'sessionStorage',
  use: (storage: Storage) => T,
): T | undefined {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}
