import { FLOORS } from '../harness/workload.mjs';

/** A date, since its digits count in the bytes. */
export const START_MS = Date.UTC(2026, 0, 1);

const RIDERS_A_LIFT = 20;
const LIFTS_A_ROW = 5;
const LIFT_METRES = 24;

const baseOf = (lift) => [
  (lift % LIFTS_A_ROW) * LIFT_METRES,
  Math.floor(lift / LIFTS_A_ROW) * LIFT_METRES,
  0,
];

/** One rider in four starts in a cabin, and the rest on the ground round it. */
export function crowdOf(riders) {
  const lifts = Array.from({ length: Math.ceil(riders / RIDERS_A_LIFT) }, (_, n) => ({
    id: `L${n}`,
    floors: FLOORS,
    shaft: { base: baseOf(n) },
  }));
  const players = Array.from({ length: riders }, (_, n) => {
    const [x, y] = baseOf(Math.floor(n / RIDERS_A_LIFT));
    const metres = n % 4 === 3 ? 0 : 10;
    return { token: `p${n}`, position: [x + metres * Math.cos(n), y + metres * Math.sin(n), 0] };
  });
  return { building: { lifts }, players };
}

/** Nobody rests. Each weaves round in circles and looks up and down. Half sprint, and all jump every 3 s. */
export function controlsOf(n, step) {
  const seconds = step / 60 + n * 1.37;
  const turned = (n % 3 ? 1 : -1) * 1.2 * seconds + 0.5 * Math.sin(1.7 * seconds);
  return {
    forward: 1,
    yaw: Math.atan2(Math.sin(turned), Math.cos(turned)),
    pitch: 0.3 * Math.sin(seconds),
    sprint: n % 2 === 1,
    jump: seconds % 3 < 0.1,
  };
}
