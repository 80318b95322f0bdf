import { expect } from 'vitest';
import { SHORTEST_HOLD_MS } from '../../../machines/workbench/models/cabin';
import { PARK_AFTER_MS } from '../../../machines/workbench/models/directing';
import { SAMPLE_CAPACITY, SAMPLE_PROFILE } from '../../../machines/workbench/models/samples';
import { TIMING_MS } from './legOracle';
import { LiftOracle } from './liftOracle';
import { NUDGE_MS, openSite } from './site';

export const LIFT = 'A';
const BANK = 'lobby';
const BOX = 'crate';
/** The box lowers, opens, shuts and rises in equal times, which together make the shortest hold. */
const STROKE_MS = SHORTEST_HOLD_MS / 4;
const QUICK_BOX = { boxTravel: 0.1, boxSpeed: 100 / STROKE_MS, doorSwing: 1, doorSpeed: 1000 / STROKE_MS };
const MAX_PHASES_TO_REST = 20;

/** A lift that carries a box, alone in its bank, on a real server. The oracle sees every step. */
export async function openLift(stops, create?) {
  const park = { floor: stops.at(-1).floor, afterMs: PARK_AFTER_MS };
  const site = await openSite(
    {
      profiles: { default: { ...SAMPLE_PROFILE } },
      lifts: [
        { id: LIFT, floors: stops, shaft: { length: 10 }, bank: BANK, capacity: SAMPLE_CAPACITY, park },
      ],
      compartments: [{ id: BOX, lift: LIFT, ...QUICK_BOX }],
    },
    create,
  );
  const { clock, operator, player } = site;
  const lift = (at = clock.now()) => operator.lifts.get(LIFT, at);
  const oracle = new LiftOracle(lift(), clock.now());

  function look(act = null) {
    oracle.see(lift(), clock.now(), act);
    expect(lift().held, 'held while the box is out').toBe(operator.compartments.get(BOX).held);
  }

  async function waitUntil(at) {
    await site.advanceTo(at);
    look();
  }

  /** Looks just before the deadline too, or a state that ended early would pass. */
  async function passDeadline(at) {
    if (at - 2 * TIMING_MS > clock.now()) await waitUntil(at - 2 * TIMING_MS);
    await waitUntil(at + NUDGE_MS);
  }

  async function command(command, byPlayer = false) {
    const answer = await (byPlayer ? player : operator).command(command);
    if (byPlayer) await site.catchUp();
    look({ command, answer, byPlayer });
    return answer;
  }

  const order = (name, fields = {}, byPlayer = false) =>
    command({ do: name, lift: LIFT, ...fields }, byPlayer);
  const pressHall = ({ floor, direction }) => command({ do: 'hall', bank: BANK, floor, direction });
  const toggleBox = () => command({ do: 'toggle', compartment: BOX });

  async function stowBoxAt(at) {
    await waitUntil(at - 2 * STROKE_MS);
    const answer = await toggleBox();
    await waitUntil(at + 2 * NUDGE_MS);
    return answer;
  }

  async function finishPhases(isDone = () => false) {
    for (let phase = 0; oracle.dueAt !== null && !isDone(); phase++) {
      expect(phase, 'the lift comes to rest').toBeLessThan(MAX_PHASES_TO_REST);
      await passDeadline(oracle.dueAt);
    }
  }

  async function liftHolds() {
    if (lift().held) await stowBoxAt(clock.now() + SHORTEST_HOLD_MS);
    if (!lift().flags.powered) await order('power', { value: true });
    if (lift().operatorPaused) await order('resume');
    if (lift().load > 0) await order('load', { value: 0 });
    if (lift().flags.locked) await order('lock', { value: false });
    if (lift().doorsHeld) await order('holdDoors', { value: false });
    if (lift().obstructed) await order('obstruct', { value: false });
    if (lift().service !== 'normal') await order('service', { value: 'normal' });
    for (const floor of lift().lockedFloors) await order('lockFloor', { floor, value: false });
  }

  const pressElsewhere = () =>
    order('call', { floor: stops.findLast(({ floor }) => floor !== lift().activeFloor)?.floor ?? 0 }, true);

  /**
   * Some faults show only later, such as a lost timed trip or an ignored profile. So after a path the lift
   * serves what is lit, and then one more call with its doors held once, all under the oracle.
   */
  async function runOut() {
    await finishPhases();
    await pressElsewhere();
    await finishPhases();
    await liftHolds();
    await finishPhases();
    await pressElsewhere();
    await finishPhases(() => lift().state === 'open');
    await pressElsewhere();
    await order('call', { floor: lift().activeFloor }, true);
    await finishPhases();
    expect(lift()).toMatchObject({ state: 'idle', requested: [], hallCalls: [] });
  }

  return {
    ...site,
    lift,
    oracle,
    waitUntil,
    passDeadline,
    command,
    order,
    pressHall,
    toggleBox,
    stowBoxAt,
    runOut,
  };
}
