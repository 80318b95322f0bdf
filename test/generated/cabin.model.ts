import { expect } from 'vitest';
import { cabinModel, callName, holdsOn, SAMPLE_STOPS } from '../../machines/workbench/models';
import { roughly, serverAdapter } from './support/adapter';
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
  HOLD: (rig) => rig.toggleBox(),
};

/** The chart's innermost active state. */
export const leafOf = (state) => (typeof state === 'string' ? state : Object.values(state)[0]);

const adapter = serverAdapter({
  open: (create) => openLift(SAMPLE_STOPS, create),
  async perform(rig, event) {
    if (event.type === 'RELEASE') return rig.stowBoxAt(event.at);
    if (!(event.type in COMMANDS)) return rig.passDeadline(event.at);
    await rig.waitUntil(event.at);
    return COMMANDS[event.type](rig, event);
  },
  compare(rig, { state, observed }) {
    const lift = rig.lift();
    expect(lift.state === 'moving' ? 'travelling' : lift.state).toBe(leafOf(state));
    expect({
      floor: lift.activeFloor,
      target: lift.targetFloor,
      lit: lift.requested,
      direction: lift.direction,
      hallCalls: lift.hallCalls.map(callName),
      lantern: lift.lantern,
      load: lift.load,
      holds: holdsOn({ ...lift, ...lift.flags }),
      // A client is not told when a dwell ends. The oracle works it out, and holds the server to it.
      dueAt: rig.oracle.dueAt,
    }).toEqual(roughly(observed));
  },
});

export default { ...cabinModel, adapter };
