import * as z from 'zod/mini';
import { findStop, type Stop } from '../lift/shaft';
import { compartmentStatusSchema, type CompartmentStatus } from './compartment';
import type { ValuesOf } from './fields';
import { liftStatusSchema, STATE_FACTS, type LiftStatus } from './lift';

/** The part of the cabin chart's context that is stored but not sent. A new field is optional, for older stores. */
export const unsentFields = {
  timedTrip: z.nullable(z.object({ floor: z.number(), travelMs: z.number() })),
  /** Where a teleport lands once the doors have shut. */
  teleportTo: z.nullable(z.number()),
  /** When the doors first began to open at this stop. */
  openedAt: z.number(),
};

export type UnsentContext = ValuesOf<typeof unsentFields>;

/** All that it takes to start a cabin's chart again where it was. A box's status is its own record. */
export interface LiftRecord extends LiftStatus, UnsentContext {}

export interface Records {
  readonly lifts: ReadonlyMap<string, LiftRecord>;
  readonly compartments: ReadonlyMap<string, CompartmentStatus>;
}

export const liftRecordSchema: z.ZodMiniType<LiftRecord> = z.extend(liftStatusSchema, unsentFields).check(
  z.refine(({ state, leg, target, dueAt }) => {
    const { phase, isTimed } = STATE_FACTS[state];
    const isUnderWay = phase !== 'idle';
    return isUnderWay === (leg !== null) && isUnderWay === (target !== null) && isTimed === (dueAt !== null);
  }, 'Its leg, target or dueAt does not go with its state'),
);

export const compartmentRecordSchema: z.ZodMiniType<CompartmentStatus> = compartmentStatusSchema.check(
  z.refine(
    ({ state, dueAt }) => (state === 'closed' || state === 'open') === (dueAt === null),
    'Its dueAt does not go with its state',
  ),
);

/** Whether every floor that the record names exists, with its leg still running between their heights. */
export function fitsStops(
  { floor, target, requested, timedTrip, teleportTo, leg, hallCalls = [] }: LiftRecord,
  stops: readonly Stop[],
): boolean {
  const named = [
    floor,
    target,
    timedTrip?.floor ?? null,
    teleportTo,
    ...requested,
    ...hallCalls.map((call) => call.floor),
  ];
  if (named.some((one) => one !== null && !findStop(stops, one))) return false;
  if (!leg) return !requested.includes(floor);
  return findStop(stops, floor)?.height === leg.from && findStop(stops, target ?? floor)?.height === leg.to;
}
