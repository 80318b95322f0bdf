// Decides whether a fault changes behaviour, by running it beside the original. It uses no chart and no generator.
import { randomLcg } from 'd3-random';
import { startRig } from './rig';

const MOVES_A_RUN = 200;
/** A deadline is likely to be counted from one of this many last moves. */
const RECENT = 12;

/** `numbers` are those in the original's text. Waits end on and beside the deadlines that they could make. */
export function differs(original, faulty, { events, numbers, moves }) {
  const random = randomLcg(0.5);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const spans = numbers.filter((number) => number >= 100);

  function run() {
    const [sound, suspect] = [startRig(original), startRig(faulty)];
    const instants = [0];
    const waits = [
      () =>
        pick(instants.slice(-RECENT)) + pick(spans) * pick([1, 1, 2, 4]) + pick([-1, 0, 1]) - instants.at(-1),
      () => pick(spans) - pick([0, ...spans]) + pick([-1, 0, 1]),
      () => Math.floor(random() * pick(spans)),
      () => (pick(pick([sound, suspect]).timesLeft()) ?? 0) + pick([-1, 0, 1]),
      () => (sound.timesLeft()[0] ?? 0) + pick([-1, 0]),
    ];
    // Each run has a mix of its own, so that some drive a counter far.
    const mix = [...events, ...waits].flatMap((move) => Array(pick([0, 1, 1, 3, 10])).fill(move));
    for (let left = MOVES_A_RUN; sound.look() === suspect.look(); left--) {
      if (left === 0) return false;
      const move = pick(mix) ?? pick(events);
      const waitMs = typeof move === 'function' ? Math.max(1, move()) : 0;
      for (const rig of [sound, suspect]) {
        if (waitMs > 0) rig.wait(waitMs);
        else rig.send(move);
      }
      instants.push(instants.at(-1) + waitMs);
    }
    return true;
  }

  try {
    for (let made = 0; made < moves; made += MOVES_A_RUN) if (run()) return true;
    return false;
  } catch (error) {
    // The original is first run beside itself, which shows that any later error is the fault's.
    if (faulty === original) throw error;
    return true;
  }
}
