/** Wraps a game's function, so that its fault is reported and the client's own work goes on. */
export function guarded<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
  onError: (error: unknown) => void,
): (...args: Args) => void {
  return (...args) => {
    try {
      const result = listener(...args);
      if (result instanceof Promise) result.catch(onError);
    } catch (error) {
      onError(error);
    }
  };
}

export function logError(error: unknown): void {
  console.error('A listener or projection given to Hoistway failed:', error);
}
