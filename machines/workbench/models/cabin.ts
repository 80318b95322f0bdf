import type { cabinMachine } from '../../lift/cabin';
import type { CabinContext, CabinEvent, HallCall } from '../../lift/cabinContext';
import type { Profile } from '../../lift/profile';
import type { TestModel } from '../testgen/model';
import { courseOf, directingSamples, directionsOn, sequelSamples } from './directing';
import {
  deadlineSamples,
  rounded,
  roundedDeadline,
  SAMPLE_CAPACITY,
  SAMPLE_PROFILE,
  SAMPLE_STOPS,
  sampleInstant,
  UNKNOWN_FLOOR,
} from './samples';

/** The shortest time from HOLD to RELEASE: a real box has to come out and go back. */
export const SHORTEST_HOLD_MS = 40;

const RETUNED_PROFILE: Profile = { ...SAMPLE_PROFILE, cruiseSpeed: 1, doorDwellMs: 1400 };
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
  input: { stops: SAMPLE_STOPS, profile: SAMPLE_PROFILE, capacity: SAMPLE_CAPACITY },
  events(snapshot) {
    const { context } = snapshot;
    const at = instantOf(context);
    const [deadlines, duties] = [deadlineSamples<CabinEvent>(snapshot, context), bankSamples(context, at)];
    const { dueAt, timedTrip, teleportTo, lantern } = context;
    // A server passes through a state of no length before anyone can act.
    if (dueAt !== null && rounded(dueAt) <= at) return deadlines;
    if (context.sensed) return [];
    const sequels = sequelSamples(snapshot, at);
    if (sequels) return [...deadlines, ...sequels];
    // Trying every hold and button again with each hall call and load would multiply the search.
    if (context.hallCalls.length > 0 || context.full) return [...deadlines, ...duties];
    const isPlain =
      holdsOn(context).every((hold) => hold === 'operatorPaused') &&
      !timedTrip &&
      !lantern &&
      teleportTo === null;
    return [
      ...deadlines,
      ...buttonSamples(context, at),
      ...operatorSamples(context, at),
      ...boxSamples(context, at),
      ...duties,
      ...(isPlain ? directingSamples(context, at) : []),
    ];
  },
  stateKey: ({ context }) => [
    holdsOn(context),
    Math.min(context.requested.length, 2),
    context.timedTrip !== null,
    context.teleportTo !== null,
    context.hallCalls.length,
    context.full,
    directionsOn(context),
    courseOf(context),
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
    holds: [...holdsOn(context), ...directionsOn(context)],
    dueAt: roundedDeadline(context),
  }),
} satisfies TestModel<typeof cabinMachine>;
