import * as z from 'zod/mini';
import { SIDES } from '../lift/shaft';
import { clamp, type Vec3 } from '../math';
import { BASE, codeOf } from '../protocol/digits';
import type { DeepReadonly } from '../readonly';
import type { Body, Stance } from './body';
import { riderNewsSchema, type RiderNews } from './messages';

// What both ends know of the packed form of riders' news. docs/riders.md describes it.

export const NEWS_PACKING = 1;

const [number, text] = [z.number(), z.string()];

/** A label leaves these out. They are part of the form, whatever the game's rules become. */
export const USUAL = { life: 0, health: 100, alive: true, lift: null } as const;

const vitals = {
  life: z._default(number, USUAL.life),
  health: z._default(number, USUAL.health),
  alive: z._default(z.boolean(), USUAL.alive),
  lift: z._default(z.nullable(text), USUAL.lift),
  weapon: z.optional(text),
};

/** What seldom changes of a thing in sight. With another label it is another thing. */
const label = z.union([
  z.object({ rider: text, ...vitals }),
  z.object({
    self: text,
    ...vitals,
    nearWeapon: z.nullable(text),
    pushedAt: z.nullable(z.enum(SIDES)),
    stepsASend: z.optional(number),
  }),
  z.object({ cabin: text }),
  z.object({ lying: riderNewsSchema.shape.weapons.def.element }),
]);

export type Label = DeepReadonly<z.infer<typeof label>>;

/** The digits, the labels of what came into sight, and the effects. With neither of those it is the digits alone. */
export const packedNewsSchema = z.tuple([text, z.array(label), riderNewsSchema.shape.effects]);

/** The whole numbers that say the rest of a thing. */
export type Row = readonly number[];

export interface Layout {
  /** The lengths of the runs of numbers that tend to change together. At most five, so a mask is one digit. */
  readonly groups: readonly number[];
  /** For a position, the index of its velocity. */
  readonly movedBy?: readonly (number | null)[];
}

const RIDER: Layout = { groups: [5, 2, 2, 1], movedBy: [null, null, 0, 1, null, null, null, null, 7] };
const SELF: Layout = { groups: [6, 4, 6, 4, 4] };
const CABIN: Layout = { groups: [2, 1] };
const LYING: Layout = { groups: [] };

export const layoutOf = (one: object): Layout =>
  'rider' in one ? RIDER : 'self' in one ? SELF : 'cabin' in one ? CABIN : LYING;

/** A number is sent as its difference from this. Two speeds of 0.1 m/s average 2.5 mm each over an update. */
export function expected({ movedBy }: Layout, index: number, before: Row, after: Row): number {
  const speed = movedBy?.[index] ?? null;
  const moved = speed === null ? 0 : Math.floor(2.5 * ((before[speed] ?? 0) + (after[speed] ?? 0)));
  return (before[index] ?? 0) + moved;
}

/** A step below this is a mask of the groups that changed. One above it passes over so many more things. */
export const GONE = 32;

/** A prime that fits two digits, so any one wrong character changes the check, and so does a lost message. */
const MODULUS = 7919;

export function checkOf(count: number, digits: string, literals: readonly unknown[]): string {
  const all = literals.length > 0 ? digits + JSON.stringify(literals) : digits;
  let check = count % MODULUS;
  for (let index = 0; index < all.length; index++) check = (check * 131 + all.charCodeAt(index)) % MODULUS;
  return String.fromCharCode(codeOf(Math.floor(check / BASE)), codeOf(check % BASE));
}

const [PER_METRE, PER_SPEED, PER_RADIAN] = [1000, 10, 200];
/** Far beyond any world, and small enough for sums of them to stay exact. */
const LARGEST = 2 ** 48;

const whole = (value: number, per: number): number => clamp(Math.round(value * per), -LARGEST, LARGEST) || 0;

const JUMPS = [null, 'hop', 'short', 'long'] as const;

type Pose = Pick<Stance, 'grounded' | 'sliding' | 'aiming' | 'jump'>;

const poseBits = ({ grounded, sliding, aiming, jump }: Pose): number =>
  Number(grounded) + 2 * Number(sliding) + 4 * Number(aiming) + 8 * JUMPS.indexOf(jump);

const poseFrom = (bits: number): Pose => ({
  grounded: (bits & 1) > 0,
  sliding: (bits & 2) > 0,
  aiming: (bits & 4) > 0,
  jump: JUMPS[(bits >> 3) & 3] ?? null,
});

export const originRow = (origin: Vec3): Row => origin.map((metres) => whole(metres, PER_METRE));

export const originFrom = ([x = 0, y = 0, up = 0]: Row): Vec3 => [
  x / PER_METRE,
  y / PER_METRE,
  up / PER_METRE,
];

export const stanceRow = (stance: Stance): Row => [
  whole(stance.velocity[0], PER_SPEED),
  whole(stance.velocity[1], PER_SPEED),
  whole(stance.position[0], PER_METRE),
  whole(stance.position[1], PER_METRE),
  whole(stance.bodyYaw, PER_RADIAN),
  whole(stance.yaw, PER_RADIAN),
  whole(stance.pitch, PER_RADIAN),
  whole(stance.velocity[2], PER_SPEED),
  whole(stance.position[2], PER_METRE),
  poseBits(stance),
];

export function stanceFrom(row: Row, lift: string | null): Stance {
  const read = (index: number, per: number): number => (row[index] ?? 0) / per;
  return {
    lift,
    position: [read(2, PER_METRE), read(3, PER_METRE), read(8, PER_METRE)],
    velocity: [read(0, PER_SPEED), read(1, PER_SPEED), read(7, PER_SPEED)],
    yaw: read(5, PER_RADIAN),
    pitch: read(6, PER_RADIAN),
    bodyYaw: read(4, PER_RADIAN),
    ...poseFrom(read(9, 1)),
  };
}

const double = new DataView(new ArrayBuffer(8));

/** A replay must start from the very doubles that the server has, so each goes as its two halves. */
export function selfRow({ at, self: { acknowledged, body } }: RiderNews): Row {
  const { position, velocity } = body;
  const row = [whole(acknowledged, 1), poseBits(body) + 32 * Number(body.turning) + 64 * body.flags];
  for (const value of [
    at,
    body.at,
    position[0],
    position[1],
    velocity[0],
    velocity[1],
    body.bodyYaw,
    body.yaw,
    body.pitch,
    velocity[2],
    position[2],
  ]) {
    double.setFloat64(0, value);
    row.push(double.getInt32(0), double.getInt32(4));
  }
  return row;
}

export function selfFrom(row: Row): {
  at: number;
  acknowledged: number;
  body: Omit<Body, 'lift' | 'pushedAt'>;
} {
  const [acknowledged = 0, bits = 0] = row;
  function read(index: number): number {
    double.setInt32(0, row[2 + 2 * index] ?? 0);
    double.setInt32(4, row[3 + 2 * index] ?? 0);
    return double.getFloat64(0);
  }
  return {
    at: read(0),
    acknowledged,
    body: {
      at: read(1),
      position: [read(2), read(3), read(10)],
      velocity: [read(4), read(5), read(9)],
      bodyYaw: read(6),
      yaw: read(7),
      pitch: read(8),
      ...poseFrom(bits),
      turning: (bits & 32) > 0,
      flags: bits >> 6,
    },
  };
}
