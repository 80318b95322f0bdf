// The cabin's samples for stopping, diverting, parking and holding doors. Each is tried only on a lift that
// nothing else restrains, and only what bears on it follows. Anything more would multiply the search.
import type { CabinContext, CabinEvent } from '../../lift/cabinContext';
import type { CabinSnapshot } from '../../lift/stateNames';
import { rounded, SAMPLE_CAPACITY, UNKNOWN_FLOOR } from './samples';

/** Longer than any other path stands idle. */
export const PARK_AFTER_MS = 60_000;
const PARK_FLOOR = 2;
/** This close to its end, a leg is braking for its target. */
const LAST_STRETCH_MS = 100;

type Directions = Pick<
  CabinContext,
  'doorsHeld' | 'obstructed' | 'nudging' | 'overloaded' | 'lockedFloors' | 'service'
>;

/** What a lift has been told to do with its doors and floors, by name. */
export const directionsOn = (lift: Directions): string[] => [
  ...(['doorsHeld', 'obstructed', 'nudging', 'overloaded'] as const).filter((name) => lift[name]),
  ...lift.lockedFloors.map((floor) => `floor ${floor} locked`),
  ...(lift.service === 'normal' ? [] : [lift.service]),
];

const isInLastStretch = ({ leg, dueAt, now }: CabinContext): boolean =>
  leg !== null && dueAt !== null && rounded(dueAt - now) <= LAST_STRETCH_MS + 1;

/** How the trip differs from a plain one, by name. */
export const courseOf = (context: CabinContext): string[] =>
  Object.entries({
    diverted: context.diversion !== null,
    braked: context.hasBraked,
    parking: context.isParking,
    arriving: isInLastStretch(context),
    sensed: context.sensed !== null,
  }).flatMap(([name, on]) => (on ? [name] : []));

const otherFloor = ({ floor }: CabinContext): number => (floor === 1 ? 0 : 1);

/** The four things that keep doors open. */
const doorHolds = (value: boolean, at: number): Record<string, CabinEvent> => ({
  doorsHeld: { type: 'HOLD_DOORS', value, at },
  obstructed: { type: 'OBSTRUCT', value, at },
  overloaded: { type: 'DISPATCH', load: value ? SAMPLE_CAPACITY + 1 : 0, full: value, at },
  independent: {
    type: 'SUPERVISE',
    service: value ? 'independent' : 'normal',
    restrictions: value ? ['waitsOpen', 'leavesBank'] : [],
    at,
  },
});

function motionSamples(
  { stops, leg, floor, target, requested, dueAt }: CabinContext,
  at: number,
): CabinEvent[] {
  if (leg?.timedMs !== null) return [];
  const others = stops.filter((stop) => stop.floor !== target);
  const samples: CabinEvent[] = [
    { type: 'STOP', at },
    ...others.map((stop): CabinEvent => ({ type: 'DIVERT', floor: stop.floor, at })),
  ];
  // A press leaves its instant in the context, so that the next sample does not go back in time.
  if (dueAt !== null && !requested.includes(floor))
    samples.push({ type: 'PRESS', floor, at: rounded(dueAt - LAST_STRETCH_MS) });
  return samples;
}

function standingSamples(context: CabinContext, at: number): CabinEvent[] {
  const { floor, since, dueAt } = context;
  const samples: CabinEvent[] = [
    { type: 'STOP', at },
    { type: 'CLOSE_DOORS', at },
    ...[floor, otherFloor(context), UNKNOWN_FLOOR].map((to): CabinEvent => ({
      type: 'DIVERT',
      floor: to,
      at,
    })),
    ...Object.values(doorHolds(true, at)),
  ];
  if (dueAt !== null) return samples;
  if (floor !== PARK_FLOOR)
    samples.push({ type: 'DISPATCH', parkAt: PARK_FLOOR, at: rounded(since + PARK_AFTER_MS) });
  return [
    ...samples,
    { type: 'LOCK_FLOOR', floor: otherFloor(context), value: true, at },
    { type: 'LOCK_FLOOR', floor: UNKNOWN_FLOOR, value: true, at },
    { type: 'SENSE', riders: SAMPLE_CAPACITY + 1, inDoorway: true, at },
  ];
}

/** The first command of each kind. */
export const directingSamples = (context: CabinContext, at: number): CabinEvent[] => [
  { type: 'CLEAR', at },
  ...(context.leg ? motionSamples(context, at) : standingSamples(context, at)),
];

function heldDoorSamples(context: CabinContext, at: number): CabinEvent[] {
  const { floor, requested, nudging, leg } = context;
  if (nudging) return [{ type: 'HOLD_DOORS', value: true, at }];
  const endings = directionsOn(context).flatMap((name) => doorHolds(false, at)[name] ?? []);
  if (leg) return endings;
  return [
    ...endings,
    { type: 'PRESS', floor, at },
    { type: 'DIVERT', floor, at },
    { type: 'CLOSE_DOORS', at },
    { type: requested.length > 0 ? 'CANCEL' : 'PRESS', floor: otherFloor(context), at },
  ];
}

function brakingSamples({ stops, leg, dueAt, operatorPaused }: CabinContext, from: number): CabinEvent[] {
  const at = rounded((from + (dueAt ?? from)) / 2);
  const restsAt = stops.find(({ height }) => height === leg?.to);
  if (restsAt) return [{ type: 'DIVERT', floor: restsAt.floor, at }];
  return (['PAUSE', 'POWER_OFF', operatorPaused ? 'RESUME' : 'STOP'] as const).map((type) => ({ type, at }));
}

/** What may follow such a command while its effect lasts, or null when none does. */
export function sequelSamples(snapshot: CabinSnapshot, at: number): CabinEvent[] | null {
  const { context } = snapshot;
  const [locked] = context.lockedFloors;
  if (locked !== undefined)
    return [
      { type: 'PRESS', floor: locked, byPlayer: true, at },
      { type: 'LOCK_FLOOR', floor: locked, value: false, at },
    ];
  if (directionsOn(context).length > 0) return heldDoorSamples(context, at);
  if (snapshot.matches({ moving: 'braking' })) return brakingSamples(context, at);
  if (context.isParking) return [{ type: 'PRESS', floor: context.floor, byPlayer: true, at }];
  if (isInLastStretch(context))
    return [
      { type: 'STOP', at },
      { type: 'DIVERT', floor: context.floor, at },
    ];
  if (courseOf(context).length === 0) return null;
  return snapshot.matches({ moving: 'paused' })
    ? [{ type: context.powered ? 'RESUME' : 'POWER_ON', at }]
    : [];
}
