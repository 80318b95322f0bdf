import type { Rider } from './rider';

export const SIGHT_METRES = 120;
const MAX_OTHERS = 32;
/** A search starts this far beyond where the rider's last one ended. */
const MARGIN_METRES = 1;

/** Where some riders are at one instant. Each of them searches all the rest, so the places are kept flat. */
export class Crowd {
  readonly riders: readonly Rider[];
  private readonly places: Float64Array;
  private readonly found = new Int32Array(MAX_OTHERS);
  private readonly squares = new Float64Array(MAX_OTHERS);

  constructor(riders: Iterable<Rider>) {
    this.riders = [...riders];
    this.places = new Float64Array(3 * this.riders.length);
    for (const [index, { position }] of this.riders.entries()) this.places.set(position, 3 * index);
  }

  /** The indexes of those whom a rider sees, nearest first. The next call overwrites them. */
  seenBy(rider: Rider): Int32Array {
    const metres = Math.min(SIGHT_METRES, rider.furthestSeen + MARGIN_METRES);
    let count = this.search(rider, metres);
    if (count < MAX_OTHERS && metres < SIGHT_METRES) count = this.search(rider, SIGHT_METRES);
    rider.furthestSeen = count < MAX_OTHERS ? Infinity : Math.sqrt(this.squares[count - 1] ?? 0);
    return this.found.subarray(0, count);
  }

  private search(rider: Rider, metres: number): number {
    const { riders, places, found, squares } = this;
    const [x, y, z] = rider.position;
    const limit = metres * metres;
    let count = 0;
    for (let index = 0; index < riders.length; index++) {
      const offX = (places[3 * index] ?? 0) - x;
      const offY = (places[3 * index + 1] ?? 0) - y;
      const offZ = (places[3 * index + 2] ?? 0) - z;
      const square = offX * offX + offY * offY + offZ * offZ;
      if (square > limit || riders[index] === rider) continue;
      if (count < MAX_OTHERS) count++;
      else if (square >= (squares[count - 1] ?? 0)) continue;
      let place = count - 1;
      for (; place > 0 && (squares[place - 1] ?? 0) > square; place--) {
        found[place] = found[place - 1] ?? 0;
        squares[place] = squares[place - 1] ?? 0;
      }
      found[place] = index;
      squares[place] = square;
    }
    return count;
  }
}
