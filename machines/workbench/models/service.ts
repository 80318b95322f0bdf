import type { LiftSnapshot } from '../../protocol/lift';
import type { Reason } from '../../protocol/result';
import type { serviceMachine } from '../../service/service';
import type { ServiceContext, ServiceEvent } from '../../service/serviceSetup';
import type { TestModel } from '../testgen/model';

const HOLDER = 'robot';
const LEASE_MS = 5000;
/** No sample alarm sends the lift here. */
const OWN_FLOOR = 0;

/** Each order would change something, so that a transition which does nothing shows. */
function orderSamples({ holder, alarmFloor }: ServiceContext): ServiceEvent[] {
  const takeovers: ServiceEvent[] = [
    { type: 'ALARM', floor: alarmFloor === 1 ? 2 : 1 },
    { type: 'ALARM', floor: alarmFloor ?? 2 },
    { type: 'OUT_OF_SERVICE' },
  ];
  return [
    { type: 'INDEPENDENT' },
    { type: 'RESERVE', holder: HOLDER, leaseMs: holder === null ? LEASE_MS : 2 * LEASE_MS },
    { type: 'RESERVE', holder: 'porter' },
    { type: 'RELEASE', holder: HOLDER },
    // A stronger service takes over from a reservation, which leaves it a holder to forget.
    ...(holder === null && alarmFloor === null ? [] : takeovers),
    { type: 'ALL_CLEAR' },
    { type: 'FIREFIGHTER' },
    { type: 'NORMAL' },
  ];
}

/** Only the fields that the chart reads, since a generated file spells out every sample. */
const liftWith = (fields: Partial<LiftSnapshot>, powered = true): LiftSnapshot =>
  ({
    state: 'idle',
    activeFloor: OWN_FLOOR,
    initialFloor: OWN_FLOOR,
    requested: [],
    ...fields,
    flags: { powered },
  }) as LiftSnapshot;

const PLAYERS_CALL: ServiceEvent = {
  type: 'lift.asked',
  command: { do: 'call', lift: 'A', floor: OWN_FLOOR },
  sender: { id: 'player', role: 'player' },
  lift: liftWith({}),
};

/** What a lift may report on its way to the alarm's floor: there, off course, with a stop too many, or unable. */
function recallSamples(floor: number): ServiceEvent[] {
  const changed = (fields: Partial<LiftSnapshot>): ServiceEvent => ({
    type: 'lift.changed',
    lift: liftWith(fields),
  });
  const refused = (reason: Reason): ServiceEvent => ({
    type: 'lift.refused',
    command: { do: 'divert', lift: 'A', floor },
    reason,
    message: reason,
    lift: liftWith({}, reason !== 'unpowered'),
  });
  return [
    changed({ state: 'open', activeFloor: floor }),
    changed({}),
    changed({ state: 'moving', requested: [floor, 3] }),
    refused('unpowered'),
    refused('unknown_floor'),
  ];
}

export const serviceModel = {
  events({ context }) {
    const { alarmFloor } = context;
    // A test can follow the fall back to the lift's own floor only on the chart, so no path goes on from it.
    if (alarmFloor === OWN_FLOOR) return [];
    return [
      ...orderSamples(context),
      PLAYERS_CALL,
      ...(alarmFloor === null ? [] : recallSamples(alarmFloor)),
    ];
  },
  observe: ({ context: { holder, leaseMs, alarmFloor } }) => ({ holder, leaseMs, alarmFloor }),
} satisfies TestModel<typeof serviceMachine>;
