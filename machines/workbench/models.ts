import type { AnyMachineSnapshot } from 'xstate';
import type { CompartmentEvent, compartmentMachine } from '../compartment/compartment';
import type { BoxPose } from '../compartment/pose';
import { deadlineEventOf, type Timing } from '../deadline';
import type { cabinMachine } from '../lift/cabin';
import type { CabinContext, CabinEvent, HallCall } from '../lift/cabinContext';
import type { DoorEvent, doorMachine } from '../lift/door';
import { DEFAULT_PROFILE, type Profile } from '../lift/profile';
import type { Stop } from '../lift/shaft';
import { WEAPON } from '../rider/combat/weapon';
import type { LifeEvent, riderMachine } from '../rider/life';
import type { TestModel } from './testgen/model';

const INTO_PHASE_MS = 200;
/** Longer than the door hold limit of the sample profile, so a limit counted from too early shows. */
const INTO_REST_MS = 3000;

/** Rounding noise would make a generated file differ between platforms. */
const rounded = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

const roundedDeadline = ({ dueAt }: Timing): number | null => (dueAt === null ? null : rounded(dueAt));

/** When samples happen: part of the way through the state, so that a reversal starts from between two poses. */
const sampleInstant = ({ since, dueAt }: Timing): number =>
  rounded(since + (dueAt === null ? INTO_REST_MS : Math.min(INTO_PHASE_MS, (dueAt - since) / 2)));

/** The event that ends the active state by itself, stamped with its instant. None in a resting state. */
function deadlineSamples<Event>(snapshot: AnyMachineSnapshot, timing: Timing): Event[] {
  const type = deadlineEventOf(snapshot);
  return type === undefined ? [] : [{ type, at: roundedDeadline(timing) } as Event];
}

/** Every leg takes whole milliseconds, and no two door times are equal, so a mix-up shows. */
export const SAMPLE_PROFILE: Profile = {
  ...DEFAULT_PROFILE,
  cruiseSpeed: 2,
  accelDistance: 1,
  brakeDistance: 2,
  minSpeed: 0.5,
  doorOpenMs: 800,
  doorDwellMs: 1500,
  doorCloseMs: 600,
  doorHoldLimitMs: 2000,
};

export const SAMPLE_STOPS: readonly Stop[] = [0, 1, 2].map((floor) => ({ floor, height: floor * 3.5 }));

/** The shortest time from HOLD to RELEASE: a real box has to come out and go back. */
export const SHORTEST_HOLD_MS = 40;

export const SAMPLE_CAPACITY = 4;

const RETUNED_PROFILE: Profile = { ...SAMPLE_PROFILE, cruiseSpeed: 1, doorDwellMs: 1400 };
const UNKNOWN_FLOOR = 9;
const TIMED_TRIP_MS = 8000;

const instantOf = (context: CabinContext): number => Math.max(sampleInstant(context), context.now);

function buttonSamples({ stops }: CabinContext, at: number): CabinEvent[] {
  const floors = stops.map(({ floor }) => floor).reverse();
  return [
    ...floors.map((floor): CabinEvent => ({ type: 'PRESS', floor, byPlayer: true, at })),
    ...floors.map((floor): CabinEvent => ({ type: 'PRESS', floor, travelMs: TIMED_TRIP_MS, at })),
    ...[...floors, UNKNOWN_FLOOR].map((floor): CabinEvent => ({ type: 'CANCEL', floor, at })),
  ];
}

/** Each sample would change something, so that a transition which does nothing shows. */
function operatorSamples(context: CabinContext, at: number): CabinEvent[] {
  const elsewhere = context.floor === 1 ? 0 : 1;
  return [
    { type: 'SET_ACCESS', locked: !context.locked, at },
    { type: context.powered ? 'POWER_OFF' : 'POWER_ON', at },
    { type: 'PAUSE', at },
    { type: 'RESUME', at },
    { type: 'TELEPORT', floor: elsewhere, at },
    { type: 'TELEPORT', floor: UNKNOWN_FLOOR, at },
    { type: 'RETUNE', profile: RETUNED_PROFILE, at },
  ];
}

/** Only what a carried box can cause: it comes out of a standing cabin, and takes time to go back. */
function boxSamples({ held, leg, dueAt }: CabinContext, at: number): CabinEvent[] {
  if (!held) return leg ? [] : [{ type: 'HOLD', at }];
  const stowedAt = at + SHORTEST_HOLD_MS;
  return stowedAt < (dueAt ?? Infinity) ? [{ type: 'RELEASE', at: stowedAt }] : [];
}

export const callName = ({ floor, direction }: HallCall): string => `${floor} ${direction}`;

type Holds = Pick<CabinContext, 'powered' | 'locked' | 'operatorPaused' | 'held'>;

/** What restrains a lift, by name. */
export const holdsOn = ({ powered, locked, operatorPaused, held }: Holds): string[] =>
  Object.entries({ unpowered: !powered, locked, operatorPaused, held }).flatMap(([name, on]) =>
    on ? [name] : [],
  );

/** Only what a bank of one car can cause: a press of a hall button, and a load that fills or empties it. */
function bankSamples(context: CabinContext, at: number): CabinEvent[] {
  const { stops, hallCalls, full } = context;
  if (hallCalls.length > 0 || full)
    return [{ type: 'DISPATCH', load: full ? 0 : SAMPLE_CAPACITY, full: !full, at }];
  // Under a lit lantern, a call that was lost would look like one that was answered.
  if (holdsOn(context).length > 0 || context.lantern) return [];
  // Open doors reopen in no time, which a server passes through before a client can look.
  if (context.doorFrom === 1 && context.doorTo === 1) return [];
  return stops.slice(0, -1).map(({ floor }) => ({
    type: 'DISPATCH',
    hallCalls: [{ floor, direction: 'up', since: at }],
    parkAt: null,
    at,
  }));
}

export const cabinModel = {
  input: { stops: SAMPLE_STOPS, profile: SAMPLE_PROFILE },
  events(snapshot) {
    const { context } = snapshot;
    const at = instantOf(context);
    const [deadlines, duties] = [deadlineSamples<CabinEvent>(snapshot, context), bankSamples(context, at)];
    // Trying every hold and button again with each hall call and load would multiply the search.
    if (context.hallCalls.length > 0 || context.full) return [...deadlines, ...duties];
    return [
      ...deadlines,
      ...buttonSamples(context, at),
      ...operatorSamples(context, at),
      ...boxSamples(context, at),
      ...duties,
    ];
  },
  stateKey: ({ context }) => [
    holdsOn(context),
    Math.min(context.requested.length, 2),
    context.timedTrip !== null,
    context.teleportTo !== null,
    context.hallCalls.length,
    context.full,
  ],
  observe: ({ context, value }) => ({
    floor: context.floor,
    target: context.target,
    lit: context.requested.toSorted((a, b) => a - b),
    direction: context.direction,
    hallCalls: context.hallCalls.map(callName),
    // The chart remembers its last lantern behind shut doors, where nobody sees one.
    lantern: value === 'idle' ? null : context.lantern,
    load: context.load,
    holds: holdsOn(context),
    dueAt: roundedDeadline(context),
  }),
} satisfies TestModel<typeof cabinMachine>;

export const doorModel = {
  input: { profile: SAMPLE_PROFILE },
  events: (snapshot) => [
    { type: 'PRESS', at: sampleInstant(snapshot.context) },
    ...deadlineSamples<DoorEvent>(snapshot, snapshot.context),
  ],
  stateKey: () => null,
  observe: ({ context }) => ({
    since: rounded(context.since),
    dueAt: roundedDeadline(context),
    from: rounded(context.doorFrom),
    to: context.doorTo,
  }),
} satisfies TestModel<typeof doorMachine>;

const poseOf = ({ boxHeight, doorAngle }: BoxPose): number[] => [rounded(boxHeight), rounded(doorAngle)];

export const compartmentModel = {
  events(snapshot) {
    const at = sampleInstant(snapshot.context);
    // A carrier is held while its box is out, so it can be moving only under a closed one.
    const parkings = snapshot.matches('closed') ? [true, false] : [true];
    return [
      ...parkings.map((parked): CompartmentEvent => ({ type: 'TOGGLE', parked, at })),
      ...deadlineSamples<CompartmentEvent>(snapshot, snapshot.context),
    ];
  },
  stateKey: () => null,
  observe: ({ context }) => ({
    since: rounded(context.since),
    dueAt: roundedDeadline(context),
    from: poseOf(context.from),
    to: poseOf(context.to),
  }),
} satisfies TestModel<typeof compartmentMachine>;

export const riderModel = {
  events(snapshot) {
    const at = sampleInstant(snapshot.context);
    const harms: LifeEvent[] = [
      { type: 'HIT', damage: WEAPON.damage, at },
      { type: 'FELL', at },
    ];
    return [
      { type: 'EQUIP', weapon: 'weapon', at },
      ...(snapshot.matches('alive') ? harms : []),
      ...deadlineSamples<LifeEvent>(snapshot, snapshot.context),
    ];
  },
  stateKey: ({ context }) => context.health,
  observe: ({ context: { health, weapon, since, dueAt } }) => ({
    health,
    armed: weapon !== null,
    outMs: dueAt === null ? null : dueAt - since,
  }),
} satisfies TestModel<typeof riderMachine>;

/** What test generation needs for our own charts, by the names that the commands take. */
export const BUILT_IN_MODELS: Readonly<Record<string, TestModel>> = {
  cabin: cabinModel,
  door: doorModel,
  compartment: compartmentModel,
  rider: riderModel,
};
