import * as z from 'zod/mini';
import type { CabinContext } from '../lift/cabinContext';
import { findStop, type Stop } from '../lift/shaft';
import { compartmentStatusSchema, type CompartmentStatus } from './compartment';
import { liftStatusSchema, STATE_FACTS, type LiftStatus } from './lift';

/** All that it takes to start a cabin's chart again where it was. A box's status is its own record. */
export interface LiftRecord extends LiftStatus, Pick<CabinContext, 'timedTrip' | 'teleportTo' | 'openedAt'> {}

export interface Records {
  readonly lifts: ReadonlyMap<string, LiftRecord>;
  readonly compartments: ReadonlyMap<string, CompartmentStatus>;
}

export const liftRecordSchema: z.ZodMiniType<LiftRecord> = z
  .extend(liftStatusSchema, {
    timedTrip: z.nullable(z.object({ floor: z.number(), travelMs: z.number() })),
    teleportTo: z.nullable(z.number()),
    openedAt: z.number(),
  })
  .check(
    z.refine(({ state, leg, target, dueAt }) => {
      const { phase, isTimed } = STATE_FACTS[state];
      const isUnderWay = phase !== 'idle';
      return (
        isUnderWay === (leg !== null) && isUnderWay === (target !== null) && isTimed === (dueAt !== null)
      );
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
