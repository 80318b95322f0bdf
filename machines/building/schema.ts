import * as z from 'zod/mini';
import type { DeepReadonly } from '../readonly';
import { DEFAULT_BOX } from '../compartment/pose';
import { DEFAULT_PROFILE, SOUND_NAMES, type SoundName } from '../lift/profile';
import { SIDES } from '../lift/shaft';
import { DEFAULT_CABIN, DEFAULT_CAPACITY, DEFAULT_PARK_AFTER_MS, DEFAULT_SPACING } from './building';

export const FORMAT_VERSION = 1;

// Together these bounds keep every height and time finite.
export const MAX_METRES = 1_000_000;
const MIN_RATE = 0.000001;
const MAX_RATE = 1_000_000;
const MAX_EXPONENT = 100;
const MAX_DOOR_MS = 86_400_000;
const MAX_WHOLE = 2 ** 31 - 1;

const between = (low: number, high: number): z.ZodMiniNumber<number> =>
  z.number().check(z.gte(low), z.lte(high));
const whole = (low: number): z.ZodMiniNumberFormat => z.int().check(z.gte(low), z.lte(MAX_WHOLE));
const positive = (high: number): z.ZodMiniNumber<number> =>
  z.number().check(z.gt(0), z.gte(MIN_RATE), z.lte(high));

const needed = <S extends z.ZodMiniType>(schema: S, description: string): S =>
  schema.check(z.describe(description));

/** `fallback` is only shown in editors. Resolving fills it in. */
const optional = <S extends z.ZodMiniType>(
  schema: S,
  description: string,
  fallback?: unknown,
): z.ZodMiniOptional<S> =>
  z
    .optional(schema)
    .check(z.meta(fallback === undefined ? { description } : { description, default: fallback }));

export const label = z.string().check(z.minLength(1), z.maxLength(256));
export const coordinate = between(-MAX_METRES, MAX_METRES);
/** A projected map counts from the equator, and may put its zone's number in front. */
export const worldCoordinate = between(-100 * MAX_METRES, 100 * MAX_METRES);
export const cabinSize = between(0.1, 1000);
const metres = between(0, MAX_METRES);
const rate = positive(MAX_RATE);
const exponent = between(0, MAX_EXPONENT);
const doorMs = between(0, MAX_DOOR_MS);
const floorNumber = whole(-MAX_WHOLE);
const vector = z.tuple([worldCoordinate, worldCoordinate, coordinate]);
const curve = z.array(z.tuple([between(0, 1), between(0, 1)]));

const sounds = z.strictObject(
  Object.fromEntries(
    SOUND_NAMES.map((name) => [name, optional(label, `The file to play as the ${name} sound.`)]),
  ) as Record<SoundName, z.ZodMiniOptional<typeof label>>,
);

const usual = DEFAULT_PROFILE;

export const profileSchema = z.strictObject({
  cruiseSpeed: optional(rate, 'Top speed, in metres a second.', usual.cruiseSpeed),
  accelDistance: optional(metres, 'Metres from a stop to top speed.', usual.accelDistance),
  brakeDistance: optional(metres, 'Metres from top speed to a stop.', usual.brakeDistance),
  minSpeed: optional(rate, 'The slowest that the cabin moves, in metres a second.', usual.minSpeed),
  accelExponent: optional(
    exponent,
    'Shape of the start: 0.5 is steady acceleration, more is softer.',
    usual.accelExponent,
  ),
  brakeExponent: optional(
    exponent,
    'Shape of the stop: 0.5 is steady braking, more is softer.',
    usual.brakeExponent,
  ),
  useCurves: optional(
    z.boolean(),
    'Use accelCurve and brakeCurve in place of the exponents.',
    usual.useCurves,
  ),
  accelCurve: optional(curve, 'Rising points of [share of accelDistance travelled, share of cruiseSpeed].'),
  brakeCurve: optional(curve, 'Rising points of [share of brakeDistance left, share of cruiseSpeed].'),
  doorOpenMs: optional(doorMs, 'Milliseconds that the doors take to open.', usual.doorOpenMs),
  doorDwellMs: optional(doorMs, 'Milliseconds that the doors stay open.', usual.doorDwellMs),
  doorCloseMs: optional(doorMs, 'Milliseconds that the doors take to close.', usual.doorCloseMs),
  doorHoldLimitMs: optional(
    doorMs,
    'Milliseconds that the doors can be held while another floor waits.',
    usual.doorHoldLimitMs,
  ),
  doorSensor: optional(z.boolean(), 'A rider in the doorway keeps the doors open, and is not pushed.', false),
  doorNudgeMs: optional(
    doorMs,
    'Milliseconds after which obstructed doors close anyway, slowly, if another floor waits. By default never.',
  ),
  holdOnOverload: optional(z.boolean(), 'Keep the doors open while the load is over the capacity.', false),
  doorPushSpeed: optional(
    between(0, MAX_RATE),
    'Metres a second at which closing doors push a rider clear.',
    usual.doorPushSpeed,
  ),
  doorPushClearance: optional(
    metres,
    'Metres that a rider is pushed clear of the doors.',
    usual.doorPushClearance,
  ),
  displayEaseRate: optional(
    between(0, MAX_RATE),
    'How fast a client eases across a correction, per second.',
    usual.displayEaseRate,
  ),
  displaySnapDistance: optional(
    metres,
    'A client jumps across a correction of more metres than this.',
    usual.displaySnapDistance,
  ),
  sounds: optional(
    sounds,
    'Sample files to play in place of built-in sounds, as paths from the folder of this file.',
  ),
});

const floorSchema = z.strictObject({
  floor: needed(floorNumber, 'The number on the button: any whole number, once in a lift.'),
  name: optional(label, 'Shown in place of the number.'),
  height: optional(coordinate, 'Metres along the shaft from its base. Give this or position.'),
  position: optional(vector, 'A world [x, y, z], projected onto the shaft. Give this or height.'),
  align: optional(coordinate, 'Metres added to the stop, for fine adjustment.', 0),
  sides: optional(z.array(z.enum(SIDES)), 'The doors that open here.', ['front']),
});

const evenFloorsSchema = z.strictObject({
  count: needed(whole(1), 'How many floors there are.'),
  spacing: optional(between(0.01, MAX_METRES), 'Metres between floors.', DEFAULT_SPACING),
  first: optional(floorNumber, 'The number of the lowest floor, which is at height 0.', 0),
});

const shaftSchema = z.strictObject({
  base: optional(vector, 'The world [x, y, z] of height 0.', [0, 0, 0]),
  up: optional(vector, 'The direction of travel, of any length.', [0, 0, 1]),
  length: optional(metres, 'Metres from the base to the end. By default it ends at the top stop.'),
});

const cabinSchema = z.strictObject({
  open: optional(z.boolean(), 'An open platform, with no walls, roof or doors of its own.', false),
  width: optional(cabinSize, 'Metres from left to right.', DEFAULT_CABIN.width),
  depth: optional(cabinSize, 'Metres from front to rear.', DEFAULT_CABIN.depth),
  height: optional(cabinSize, 'Metres from floor to ceiling.', DEFAULT_CABIN.height),
  yaw: optional(
    between(-360, 360),
    'Degrees anticlockwise about z. At 0 the front faces -y.',
    DEFAULT_CABIN.yaw,
  ),
});

export const liftSchema = z.strictObject({
  id: needed(label, 'A name that no other lift has.'),
  floors: needed(
    z.union([z.array(floorSchema), evenFloorsSchema]),
    'A list of floors, or {count, spacing, first} for evenly spaced ones.',
  ),
  engineEntity: optional(label, "The game's own object for this lift: a 64-bit value in hex."),
  bank: optional(label, 'Lifts of one bank share hall buttons.'),
  park: optional(
    z.strictObject({
      floor: needed(floorNumber, 'The floor to wait at.'),
      afterMs: optional(between(0, 86_400_000), 'How long the car stands idle first.', DEFAULT_PARK_AFTER_MS),
    }),
    'Where a car of a bank goes when it has nothing to do.',
  ),
  capacity: optional(whole(1), 'How many people the cabin holds.', DEFAULT_CAPACITY),
  profile: optional(label, 'The name of one of the profiles.', 'default'),
  bucket: optional(whole(0), 'The instance of the world that the lift is in.', 0),
  initialFloor: optional(floorNumber, 'The floor where the cabin starts. By default the lowest.'),
  recallFloor: optional(floorNumber, 'Where a fire alarm sends the cabin. By default its initialFloor.'),
  script: optional(label, 'The name of the script that runs beside this lift.'),
  shaft: optional(shaftSchema, 'The straight axis that the cabin runs along.'),
  cabin: optional(cabinSchema, 'The size and heading of the cabin.'),
});

export const compartmentSchema = z.strictObject({
  id: needed(label, 'A name that no other compartment has.'),
  lift: optional(label, 'The id of the lift that carries it. Leave out for a vehicle.'),
  position: optional(vector, 'The world [x, y, z] of the vehicle that carries it.'),
  bucket: optional(whole(0), "The vehicle's instance of the world. A lift's box is in its lift's.", 0),
  boxTravel: optional(positive(1000), 'Metres that the box lowers.', DEFAULT_BOX.boxTravel),
  boxSpeed: optional(rate, 'Metres a second at which the box moves.', DEFAULT_BOX.boxSpeed),
  doorSwing: optional(positive(360), 'Degrees that the door swings.', DEFAULT_BOX.doorSwing),
  doorSpeed: optional(rate, 'Degrees a second at which the door swings.', DEFAULT_BOX.doorSpeed),
  parkedSpeed: optional(
    between(0, MAX_RATE),
    'A vehicle is parked at this many metres a second, or fewer.',
    DEFAULT_BOX.parkedSpeed,
  ),
});

/** The shape of a building file, as a Zod schema. `resolveBuilding` also checks what a shape cannot say. */
export const buildingSchema = z.strictObject({
  lifts: needed(z.array(liftSchema), 'A list of lifts, each with an id and floors.'),
  name: optional(label, 'The name of the building.'),
  profiles: optional(
    z.record(z.string(), profileSchema),
    'Tuning that lifts share, by name. "default" applies to lifts that name none.',
  ),
  compartments: optional(z.array(compartmentSchema), 'Storage boxes, each under a lift or a vehicle.'),
  version: optional(between(1, FORMAT_VERSION), 'The version of this format.', FORMAT_VERSION),
  $schema: optional(z.string(), 'Where an editor finds this schema.'),
});

/** A building as it is written, before defaults. */
export type BuildingFile = DeepReadonly<z.infer<typeof buildingSchema>>;
export type LiftEntry = z.infer<typeof liftSchema>;
export type FloorEntry = z.infer<typeof floorSchema>;
