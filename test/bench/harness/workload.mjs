import { randomLcg } from 'd3-random';

export const STANDARD = { lifts: 2048, clients: 200 };
export const FLOORS = { count: 10, spacing: 3.5 };
const SIGHT_METRES = 225;
/** A trip with its door cycle takes about 10 s, so at this pace a lift seldom rests. */
export const PRESS_EVERY_MS = 8000;
export const GAME_TICK_MS = 50;
/** Puts about 40 lifts within sight. */
const GRID_METRES = 62.5;
const EDGE_CELLS = Math.ceil(SIGHT_METRES / GRID_METRES);

function seeded(seed) {
  const share = randomLcg(seed);
  return { share, below: (limit) => Math.floor(share() * limit) };
}

const liftId = (number) => `L${number}`;
const columnsOf = (lifts) => Math.ceil(Math.sqrt(lifts));

/** Buckets are equal bands of the grid. */
export const bucketOf = (id, lifts, buckets) => Math.floor((Number(id.slice(1)) * buckets) / lifts);

/** A square grid of lifts, as a building file. */
export function buildingOf(lifts, buckets = 1) {
  const columns = columnsOf(lifts);
  return {
    lifts: Array.from({ length: lifts }, (_, n) => ({
      id: liftId(n),
      bucket: bucketOf(liftId(n), lifts, buckets),
      floors: FLOORS,
      shaft: { base: [(n % columns) * GRID_METRES, Math.floor(n / columns) * GRID_METRES, 0] },
    })),
  };
}

/** Each player stands half way up beside a lift, away from the grid's edge, in reach of the `floors` listed. */
export function playersOf({ lifts, clients }) {
  const random = seeded(1);
  const columns = columnsOf(lifts);
  function inner(cells) {
    const edge = Math.min(EDGE_CELLS, Math.floor((cells - 1) / 2));
    return edge + random.below(cells - 2 * edge);
  }
  const beside = (cell) => cell * GRID_METRES + 14 * (random.share() - 0.5);
  return Array.from({ length: clients }, (_, n) => {
    const [column, row] = [inner(columns), inner(Math.floor(lifts / columns))];
    return {
      token: `p${n}`,
      position: [beside(column), beside(row), 4 * FLOORS.spacing],
      lift: liftId(row * columns + column),
      floors: [0, 1, 2, 3, 4, 5, 6, 7, 8],
    };
  });
}

/** The ids of a building's lifts that a player at this position should see. */
export const liftsInSight = (building, [x, y], bucket = 0) =>
  building.lifts
    .filter((lift) => lift.bucket === bucket)
    .filter(({ shaft: { base } }) => Math.hypot(base[0] - x, base[1] - y) <= SIGHT_METRES)
    .map(({ id }) => id);

/** The seeded requests: the busy lifts take turns, in a shuffled order, to be sent to a random floor. */
export class Presses {
  #random = seeded(2);
  #order = [];
  #turn = 0;

  constructor(lifts, busy, startAt) {
    this.busy = busy;
    this.nextAt = startAt;
    for (let n = 0; n < lifts; n++) {
      const place = this.#random.below(n + 1);
      this.#order[n] = this.#order[place];
      this.#order[place] = liftId(n);
    }
  }

  /** Gives each press that is due by `now`. */
  until(now, press) {
    while (this.busy > 0 && this.nextAt <= now) {
      press(this.#order[this.#turn], this.#random.below(FLOORS.count));
      this.#turn = (this.#turn + 1) % this.busy;
      this.nextAt += PRESS_EVERY_MS / this.busy;
    }
  }
}
