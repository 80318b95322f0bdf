/** The steps that a search may try. It stands alone so that `--help` can show it without loading XState. */
export const DEFAULT_LIMIT = 50_000;
