// This file imports nothing, so that `--help` can show these without loading XState.

/** The steps that a search may try. */
export const DEFAULT_LIMIT = 50_000;
export const MAX_WALKS = 10_000;

export const COVERS = ['transitions', 'complete'] as const;
export type Cover = (typeof COVERS)[number];

export const GUARD_MODES = ['computed', 'free'] as const;

/** Each is a flag of `hoistway testgen`. */
export interface TestOptions {
  readonly limit?: number;
  /** It overrides the model's. */
  readonly cover?: Cover;
  readonly guards?: (typeof GUARD_MODES)[number];
  /** A state to reach by the shortest path, in place of any coverage. */
  readonly to?: string;
  readonly walks?: number;
  readonly seed?: number;
}
