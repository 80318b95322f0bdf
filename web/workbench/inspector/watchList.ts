/** Which ids to watch: `wanted` for certain, then those watched already, then others while there is room. */
export function watchList(
  all: readonly string[],
  watched: readonly string[],
  wanted: string | undefined,
  limit: number,
): readonly string[] {
  const existing = new Set<string | undefined>(all);
  const ranked = new Set([wanted, ...watched, ...all].filter((id): id is string => existing.has(id)));
  const next = [...ranked].slice(0, limit);
  return next.length === watched.length && next.every((id) => watched.includes(id)) ? watched : next;
}
