export const CHUNK_METRES = 128;

// Adding 0 turns -0 into 0, so that a chunk has one name.
export const chunkOf = (metres: number): number => Math.floor(metres / CHUNK_METRES) + 0;
