import * as z from 'zod/mini';
import { doorHold } from '../lift/doorHold';
import { findStop, type Stop } from '../lift/shaft';
import type { CompartmentStatus } from './compartment';
import { compartmentStatusSchema } from './compartmentSchemas';
import { pick, type ValuesOf } from './fields';
import { STATE_FACTS, type LiftStatus } from './lift';
import { liftStatusSchema } from './liftSchemas';

// The two lists below are the part of the cabin chart's context that is stored but not sent.

const requiredUnsent = {
  timedTrip: z.nullable(z.object({ floor: z.number(), travelMs: z.number() })),
  /** Where a teleport lands once the doors have shut. */
  teleportTo: z.nullable(z.number()),
  /** When the doors first began to open at this stop. */
  openedAt: z.number(),
};

/** Left out of a record while at their defaults, so a new field goes here. */
const optionalUnsent = {
  /** The next stop, before which no door opens. `travelMs` is for a leg that has yet to begin. */
  diversion: z.nullable(z.object({ floor: z.number(), travelMs: z.nullable(z.number()) })),
  /** The leg may begin or end between floors. */
  hasBraked: z.boolean(),
  /** The leg is a run to the parking floor, which anyone may interrupt. */
  isParking: z.boolean(),
  /** The obstruction that the game reported, as against a rider whom the server senses. */
  blocked: z.boolean(),
  obstructedAt: z.nullable(z.number()),
  /** What the server's own riders are doing to the lift. */
  sensed: z.nullable(z.object({ riders: z.number(), inDoorway: z.boolean() })),
};

export const UNSENT_DEFAULTS: ValuesOf<typeof optionalUnsent> = {
  diversion: null,
  hasBraked: false,
  isParking: false,
  blocked: false,
  obstructedAt: null,
  sensed: null,
};

export type UnsentContext = ValuesOf<typeof requiredUnsent & typeof optionalUnsent>;

const actorPath = z.array(z.string());

/** A chart that runs above a cabin's: XState's persisted snapshot, and the timers that XState leaves out of it. */
const storedChartSchema = z.object({
  snapshot: z.unknown(),
  /** The active states with their delays and children. A machine with others there cannot go on from this. */
  shape: z.string(),
  timers: z.array(
    z.object({
      id: z.string(),
      source: actorPath,
      target: actorPath,
      event: z.looseObject({ type: z.string() }),
      since: z.number(),
      dueAt: z.number(),
    }),
  ),
});

export type StoredChart = ValuesOf<typeof storedChartSchema.shape>;

/** Which script a lift is to run. It outlives the script, if the lift's definition names one. */
const scriptOrderSchema = z.object({
  name: z.nullable(z.string()),
  input: z.optional(z.unknown()),
  /** The definition's own script when this was ordered. If that changes, it replaces the order. */
  initialScript: z.nullable(z.string()),
  /** The commands that would end the holds that the script has commanded. */
  releases: z.array(z.record(z.string(), z.unknown())),
});

export type ScriptOrder = ValuesOf<typeof scriptOrderSchema.shape>;

/** Most lifts have none of these. */
const chartFields = {
  serviceChart: z.optional(storedChartSchema),
  scriptChart: z.optional(storedChartSchema),
  scriptOrder: z.optional(scriptOrderSchema),
};

export const storedChartsSchema = z.object(chartFields);

export type StoredCharts = ValuesOf<typeof chartFields>;

/** The stronger first. */
export const CHART_SLOTS = ['serviceChart', 'scriptChart'] as const;

const unsentFields = { ...requiredUnsent, ...z.partial(z.object(optionalUnsent)).shape };

/** All that it takes to start a cabin's chart again where it was. A box's status is its own record. */
export interface LiftRecord extends LiftStatus, ValuesOf<typeof unsentFields>, StoredCharts {}

export function chartsIn(record: StoredCharts): StoredCharts | null {
  const running = (Object.keys(chartFields) as (keyof StoredCharts)[]).filter((key) => record[key]);
  return running.length > 0 ? Object.fromEntries(running.map((key) => [key, record[key]])) : null;
}

export function unsentOf(context: UnsentContext): ValuesOf<typeof unsentFields> {
  const unsent = pick(requiredUnsent, context);
  for (const key of Object.keys(optionalUnsent) as (keyof typeof optionalUnsent)[])
    if (context[key] !== UNSENT_DEFAULTS[key]) Object.assign(unsent, { [key]: context[key] });
  return unsent;
}

export interface Records {
  readonly lifts: ReadonlyMap<string, LiftRecord>;
  readonly compartments: ReadonlyMap<string, CompartmentStatus>;
}

export const liftRecordSchema: z.ZodMiniType<LiftRecord> = z
  .extend(liftStatusSchema, { ...unsentFields, ...chartFields })
  .check(
    z.refine((record) => {
      const { state, leg, target, dueAt } = record;
      const { phase, isTimed } = STATE_FACTS[state];
      const isUnderWay = phase !== 'idle';
      const mayRest = state === 'open' && doorHold(record) !== null;
      const isTimeRight = mayRest || isTimed === (dueAt !== null);
      return isUnderWay === (leg !== null) && isUnderWay === (target !== null) && isTimeRight;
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
  { floor, target, requested, timedTrip, teleportTo, leg, hallCalls = [], diversion, hasBraked }: LiftRecord,
  stops: readonly Stop[],
): boolean {
  const named = [
    floor,
    target,
    timedTrip?.floor ?? null,
    teleportTo,
    diversion?.floor ?? null,
    ...requested,
    ...hallCalls.map((call) => call.floor),
  ];
  if (named.some((one) => one !== null && !findStop(stops, one))) return false;
  if (!leg) return !requested.includes(floor);
  if (hasBraked) {
    const [lowest = 0, top = 0] = [stops[0]?.height, stops.at(-1)?.height];
    return [leg.from, leg.to].every((height) => height >= lowest && height <= top);
  }
  return findStop(stops, floor)?.height === leg.from && findStop(stops, target ?? floor)?.height === leg.to;
}
