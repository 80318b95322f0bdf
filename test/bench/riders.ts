import { measureBoarding, measureDrift, measureMoving, measurePush } from '../support/carrying';
import { hitRows } from './riderHits';

const ROUND_TRIPS_MS = [0, 100, 250];
const SEEDS = [11, 222, 3333, 44444, 555555];

const millimetres = (metres) => Number((metres * 1000).toFixed(3));

async function drift() {
  const rows = [];
  for (const roundTripMs of ROUND_TRIPS_MS) {
    for (const travelMs of [31_500, 6300, 1575, 100]) {
      const { server, own, observer } = await measureDrift({ roundTripMs, travelMs });
      rows.push({
        roundTripMs,
        travelMs,
        server: millimetres(server),
        own: millimetres(own),
        observer: millimetres(observer),
      });
    }
  }
  return rows;
}

async function corrections() {
  const rows = [];
  for (const roundTripMs of ROUND_TRIPS_MS) {
    const worst = async (measure) => {
      const runs = await Promise.all(SEEDS.map((seed) => measure({ roundTripMs, seed })));
      return millimetres(Math.max(...runs.map(({ metres }) => metres)));
    };
    rows.push({
      roundTripMs,
      moving: await worst(measureMoving),
      boarding: await worst(measureBoarding),
      doorwayPush: await worst(measurePush),
    });
  }
  return rows;
}

/** Each section is a title and a function that gives the rows of its table. */
const SECTIONS = [
  ["A standing rider's largest drift from the floor over 31.5 m, in mm (target: 1 at most)", drift],
  ['The largest correction, in mm (target while moving: 10 at most)', corrections],
  ['Honest hits on a target in a cabin at 10 m/s (target: 99% accepted)', hitRows],
];

for (const [title, measure] of SECTIONS) {
  console.log(title);
  console.table(await measure());
}
