import * as z from 'zod/mini';
import { SIDES } from '../lift/shaft';
import { commandSchema } from '../protocol/command';
import { pointSchema } from '../protocol/fields';
import type { DeepReadonly } from '../readonly';
import type { Body } from './body';
import { FLAG, type RiderInput } from './input';
import { levelSchema } from './space/level';

/** A second's worth. The server queues no more than this either. */
export const MAX_INPUTS = 64;

const [number, text, flag] = [z.number(), z.string(), z.boolean()];
const within = (limit: number): z.ZodMiniNumber => number.check(z.gte(-limit), z.lte(limit));
const vector = z.tuple([number, number, number]);
const allFlags = Object.values(FLAG).reduce<number>((sum, one) => sum + one, 0);

/** `[number, at, forward, right, yaw, pitch, flags, shot]` */
const packedInput = z.tuple([
  z.int().check(z.gte(1)),
  number,
  within(1),
  within(1),
  within(Math.PI),
  within(Math.PI / 2),
  z.int().check(z.gte(0), z.lte(allFlags)),
  z.nullable(z.tuple([within(1), within(1), within(1)])),
]);

export type PackedInput = z.infer<typeof packedInput>;

export const packInput = ({
  number: count,
  at,
  forward,
  right,
  yaw,
  pitch,
  flags,
  shot,
}: RiderInput): PackedInput => [count, at, forward, right, yaw, pitch, flags, shot ? [...shot] : null];

export const unpackInput = ([
  count,
  at,
  forward,
  right,
  yaw,
  pitch,
  flags,
  shot,
]: PackedInput): RiderInput => ({
  number: count,
  at,
  forward,
  right,
  yaw,
  pitch,
  flags,
  shot: shot ?? undefined,
});

/** What a riding client sends, as the payload of `ride`. */
export const rideRequestSchema = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('join'), key: text.check(z.maxLength(16)) }),
  z.strictObject({ do: z.enum(['leave', 'equip', 'pack']) }),
  z.strictObject({ do: z.literal('inputs'), inputs: z.array(packedInput).check(z.maxLength(MAX_INPUTS)) }),
  z.strictObject({
    do: z.literal('hit'),
    shot: z.int(),
    target: text,
    flightMs: number.check(z.gte(0)),
    seenAt: number,
  }),
  z.strictObject({ do: z.literal('press'), id: text.check(z.maxLength(64)), command: commandSchema }),
]);

export type RideRequest = z.infer<typeof rideRequestSchema>;

const stance = {
  lift: z.nullable(text),
  position: vector,
  velocity: vector,
  grounded: flag,
  sliding: flag,
  aiming: flag,
  jump: z.nullable(z.enum(['hop', 'short', 'long'])),
  yaw: number,
  pitch: number,
  bodyYaw: number,
};

const body: z.ZodMiniType<Body> = z.object({
  ...stance,
  at: number,
  flags: number,
  turning: flag,
  pushedAt: z.nullable(z.enum(SIDES)),
});

/** `weapon` is the kind that is held. Like all that is optional below, an older server leaves it out. */
const vitals = { id: text, life: number, health: number, alive: flag, armed: flag, weapon: z.optional(text) };

const effect = z.discriminatedUnion('type', [
  z.object({ type: z.literal('shot'), by: text, at: number, origin: vector, velocity: vector }),
  z.object({ type: z.literal('hit'), by: text, at: number, target: text, position: vector, fatal: flag }),
]);

/** What the server sends a rider 20 times a second, as `riders`. */
export const riderNewsSchema = z.object({
  at: number,
  self: z.object({
    ...vitals,
    body,
    acknowledged: number,
    nearWeapon: z.nullable(text),
    /** How many inputs a crowded server wants in each message. Only for a client that has asked to `pack`. */
    stepsASend: z.optional(z.int().check(z.lte(MAX_INPUTS / 4))),
  }),
  /** `origin` is where the stance's frame was at `at`. */
  others: z.array(z.object({ ...vitals, stance: z.object(stance), origin: vector })),
  weapons: z.array(z.object({ id: text, lift: z.nullable(text), position: vector, kind: z.optional(text) })),
  effects: z.array(effect),
  /** Only when the rider's level or bucket has changed since it was last told. */
  surroundings: z.optional(z.object({ level: levelSchema, spawns: z.array(pointSchema) })),
});

export type RiderNews = DeepReadonly<z.infer<typeof riderNewsSchema>>;
export type Effect = RiderNews['effects'][number];
export type Vitals = Pick<RiderNews['self'], keyof typeof vitals>;

const figures = z.record(text, number);

/** The answer to `join`. */
export const joinedSchema = z.object({
  level: levelSchema,
  combat: flag,
  spawns: z.array(pointSchema),
  news: riderNewsSchema,
  movement: z.optional(figures),
  weaponKinds: z.optional(z.record(text, figures)),
  /** The packed form that `pack` would bring. An older server ends a connection that asks for it. */
  packing: z.optional(number),
});

export type Joined = DeepReadonly<z.infer<typeof joinedSchema>>;
