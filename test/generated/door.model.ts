import { expect } from 'vitest';
import { doorModel } from '../../machines/workbench/models/door';
import { roughly, serverAdapter } from './support/adapter';
import { openLift } from './support/liftRig';

/** The server runs no door alone, so this is the door of a lift with one floor. */
const adapter = serverAdapter({
  open: (create) => openLift([{ floor: 0, height: 0 }], create),
  async perform(rig, { type, at }) {
    if (type !== 'PRESS') return rig.passDeadline(at);
    await rig.waitUntil(at);
    return rig.order('call', { floor: 0 }, true);
  },
  compare({ lift, oracle }, { state, observed: { since, ...phase } }) {
    expect(lift().state).toBe(state === 'closed' ? 'idle' : state);
    expect({
      dueAt: oracle.dueAt,
      from: lift(since).doorOpenness,
      to: lift(phase.dueAt ?? since).doorOpenness,
    }).toEqual(roughly(phase));
  },
});

export default { ...doorModel, adapter };
