import { createHash } from 'node:crypto';

/** Seeded choices. Each block of numbers is a hash of the seed and a counter, so near seeds share nothing. */
export function randomFrom(seed) {
  let [block, offset, count] = [Buffer.alloc(0), 0, 0];
  function share() {
    if (offset === block.length) {
      block = createHash('shake128', { outputLength: 1024 }).update(`${seed} ${count++}`).digest();
      offset = 0;
    }
    return block.readUInt32LE((offset += 4) - 4) / 2 ** 32;
  }
  const below = (limit) => Math.floor(share() * limit);
  return {
    below,
    between: (low, high) => low + share() * (high - low),
    chance: (odds) => share() < odds,
    pick: (items) => items[below(items.length)],
  };
}
