import * as z from 'zod/mini';
import { SIDES } from '../../machines/lift/shaft';
import {
  compartmentInfoSchema,
  compartmentStatusSchema,
  type CompartmentSnapshot,
} from '../../machines/protocol/compartment';
import { numbers, vectorSchema } from '../../machines/protocol/fields';
import { liftInfoSchema, liftStatusSchema, type LiftSnapshot } from '../../machines/protocol/lift';
import { reasonSchema } from '../../machines/protocol/result';
import type { NodeList } from '../engine/service';
import type { BankSummary } from '../engine/world/banks/banks';

export const okSchema = z.object({ ok: z.literal(true) });
export const refusalSchema = z.object({ ok: z.literal(false), reason: reasonSchema, message: z.string() });

export const liftSchema: z.ZodMiniType<LiftSnapshot> = z.object({
  ...liftInfoSchema.shape,
  ...z.pick(liftStatusSchema, {
    revision: true,
    state: true,
    requested: true,
    direction: true,
    operatorPaused: true,
    held: true,
  }).shape,
  ...numbers(
    'chunkX',
    'chunkY',
    'floorCount',
    'activeFloor',
    'height',
    'speed',
    'travelMs',
    'remainingMs',
    'taperMs',
    'load',
    'doorOpenness',
  ),
  position: vectorSchema,
  cabinPosition: vectorSchema,
  hallCalls: liftStatusSchema.shape.hallCalls.def.innerType,
  lantern: z.nullable(liftStatusSchema.shape.direction),
  phase: z.enum(['idle', 'moving', 'paused']),
  originFloor: z.nullable(z.number()),
  targetFloor: z.nullable(z.number()),
  openSides: z.array(z.enum(SIDES)),
  flags: z.object({
    powered: z.boolean(),
    interactionAllowed: z.boolean(),
    locked: z.boolean(),
    doorsClosed: z.boolean(),
  }),
});

export const bankSchema: z.ZodMiniType<BankSummary> = z.object({
  id: z.string(),
  bucket: z.number(),
  cars: z.array(z.string()),
  calls: z.array(
    z.object({ ...numbers('floor', 'since'), direction: liftStatusSchema.shape.direction, car: z.string() }),
  ),
});

export const compartmentSchema: z.ZodMiniType<CompartmentSnapshot> = z.object({
  ...compartmentInfoSchema.shape,
  ...numbers('revision', 'mode', 'boxHeight', 'doorAngle'),
  state: compartmentStatusSchema.shape.state,
  held: z.boolean(),
});

const buckets = z.array(z.int());
export const nodesSchema: z.ZodMiniType<NodeList> = z.extend(okSchema, {
  self: z.string(),
  nodes: z.array(z.object({ id: z.string(), url: z.string(), buckets })),
  unowned: buckets,
});
