import { expect } from 'vitest';
import { cabinMachine } from '../../machines/lift/cabin';
import { cabinModel, callName, holdsOn } from '../../machines/workbench/models/cabin';
import { directionsOn } from '../../machines/workbench/models/directing';
import { SAMPLE_STOPS } from '../../machines/workbench/models/samples';
import { roughly, serverAdapter } from './support/adapter';
import { withChart } from './support/chartAdapter';
import { openLift } from './support/liftRig';

const COMMANDS = {
  PRESS: (rig, { floor, travelMs, byPlayer }) =>
    rig.order(byPlayer ? 'call' : 'goto', { floor, travelMs }, byPlayer),
  CANCEL: (rig, { floor }) => rig.order('cancel', { floor }),
  TELEPORT: (rig, { floor }) => rig.order('teleport', { floor }),
  PAUSE: (rig) => rig.order('pause'),
  RESUME: (rig) => rig.order('resume'),
  POWER_OFF: (rig) => rig.order('power', { value: false }),
  POWER_ON: (rig) => rig.order('power', { value: true }),
  SET_ACCESS: (rig, { locked }) => rig.order('lock', { value: locked }),
  RETUNE: (rig, { profile }) => rig.command({ do: 'retune', profile: 'default', values: profile }),
  DISPATCH: (rig, { hallCalls, load }) =>
    hallCalls ? rig.pressHall(hallCalls.at(-1)) : rig.order('load', { value: load }),
  STOP: (rig) => rig.order('stop'),
  DIVERT: (rig, { floor }) => rig.order('divert', { floor }),
  CLEAR: (rig) => rig.order('clear'),
  HOLD_DOORS: (rig, { value }) => rig.order('holdDoors', { value }),
  CLOSE_DOORS: (rig) => rig.order('closeDoors'),
  OBSTRUCT: (rig, { value }) => rig.order('obstruct', { value }),
  LOCK_FLOOR: (rig, { floor, value }) => rig.order('lockFloor', { floor, value }),
  SUPERVISE: (rig, { service }) => rig.order('service', { value: service }),
  HOLD: (rig) => rig.toggleBox(),
};

/** The chart's innermost active state. */
export const leafOf = (state) => (typeof state === 'string' ? state : Object.values(state)[0]);

/** A client knows these states by a wider name. */
const SEEN_AS = {
  travelling: 'moving',
  braking: 'moving',
  held: 'open',
  overloaded: 'open',
  waiting: 'open',
  obstructed: 'open',
  nudgeDue: 'open',
  nudging: 'closing',
};

export const onServer = serverAdapter({
  open: (create) => openLift(SAMPLE_STOPS, create),
  async perform(rig, event) {
    if (event.type === 'RELEASE') return rig.stowBoxAt(event.at);
    const isParking = typeof event.parkAt === 'number';
    if (isParking || !(event.type in COMMANDS)) return rig.passDeadline(event.at);
    await rig.waitUntil(event.at);
    return COMMANDS[event.type](rig, event);
  },
  compare(rig, { state, observed }) {
    const lift = rig.lift();
    // The server is already past a state of no length.
    if (observed.dueAt !== null && observed.dueAt <= rig.clock.now()) return;
    expect(lift.state).toBe(SEEN_AS[leafOf(state)] ?? leafOf(state));
    expect({
      floor: lift.activeFloor,
      target: lift.targetFloor,
      lit: lift.requested,
      direction: lift.direction,
      hallCalls: lift.hallCalls.map(callName),
      lantern: lift.lantern,
      load: lift.load,
      holds: [...holdsOn({ ...lift, ...lift.flags }), ...directionsOn(lift)],
      // A client is not told when a dwell ends. The oracle works it out, and holds the server to it.
      dueAt: rig.oracle.dueAt,
    }).toEqual(roughly(observed));
  },
});

/** No command stands for what the server senses of its own riders. */
export const isBeyondServer = ({ type }) => type === 'SENSE';

const adapter = withChart(onServer, { machine: cabinMachine, model: cabinModel, isBeyondServer });

export default { ...cabinModel, adapter };
