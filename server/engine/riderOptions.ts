import * as z from 'zod/mini';
import { quote, suggest } from '../../machines/building/reader/wording';
import { InputError } from '../../machines/errors';
import type { Vec3 } from '../../machines/math';
import { pointSchema } from '../../machines/protocol/fields';
import { DEFAULT_KIND_NAME, type WeaponKind } from '../../machines/rider/combat/weapon';
import { withDefaults, type Figures, type GivenFigures } from '../../machines/rider/figures';
import type { Level } from '../../machines/rider/space/level';
import type { Movement } from '../../machines/rider/tuning';
import { readLevel, readLevels } from './levels';
import { hook, readOptions } from './parse';
import { askHook } from './world/riders/hooks';
import {
  DEFAULT_RIDER_SETTINGS,
  LONGEST_FALL_MS,
  type RiderSettings,
  type WeaponPlace,
} from './world/riders/settings';

export interface RiderOptions
  extends
    Partial<Omit<RiderSettings, 'level' | 'levels' | 'weapons' | 'onError' | 'warn' | keyof Figures>>,
    GivenFigures {
  readonly level?: Partial<Level>;
  /** By bucket, in place of `level`. */
  readonly levels?: Readonly<Record<number, Partial<Level>>>;
  /** A bare position is for a weapon of the kind `default`. */
  readonly weapons?: readonly (Vec3 | WeaponPlace)[];
}

const OWNER = 'The riders option';
const MAX_KINDS = 64;
const COMBAT_SETTINGS = ['weaponKinds', 'weapons', 'scaleHit', 'hitMarginMetres'];

const from = (least: number, most: number): z.ZodMiniNumber => z.number().check(z.gte(least), z.lte(most));
/** Any faster, and a step could outrun the solids that were gathered for it. */
const MAX_SPEED = 50;
const [speed, speedOrNone, rate] = [from(0.1, MAX_SPEED), from(0, MAX_SPEED), from(0, 1000)];

const movementSchema = z.partial(
  z.object({
    gravity: from(0.1, 200),
    maxFallSpeed: from(0.1, 2 * MAX_SPEED),
    walkSpeed: speed,
    sprintSpeed: speed,
    aimSpeed: speedOrNone,
    groundAcceleration: from(0.1, 1000),
    airAcceleration: from(0, 200),
    slideMinSpeed: speed,
    slideBoost: speedOrNone,
    slideFriction: from(0, 200),
    slideSteering: rate,
    slideMaxSpeed: speed,
    hopSpeed: speedOrNone,
    shortJumpSpeed: speedOrNone,
    shortJumpBoost: speedOrNone,
    longJumpSpeed: speedOrNone,
    longJumpBoost: speedOrNone,
  } satisfies Record<keyof Movement, unknown>),
);

const kindSchema = z.partial(
  z.object({
    damage: z.number().check(z.gt(0)),
    shotsPerS: from(0.1, 20),
    // A slice of flight must stay within the reach in which lifts are looked for.
    projectileSpeed: from(1, 300),
    spreadDegrees: from(0, 15),
    zoomDegrees: from(1, 120),
  } satisfies Record<keyof WeaponKind, unknown>),
);

const placeSchema = z.object({ position: pointSchema, kind: z.string() });

const ridersSchema = z.partial(
  z.object({
    spawns: z.array(pointSchema),
    level: z.unknown(),
    levels: z.unknown(),
    movement: z.unknown(),
    combat: z.boolean(),
    weaponKinds: z.record(z.string(), z.unknown()),
    weapons: z.array(z.unknown()),
    hitMarginMetres: from(0, 10),
    maxRiders: z.int().check(z.gte(1)),
    random: hook<() => number>(),
    scaleHit: hook<RiderSettings['scaleHit']>(),
    chooseSpawn: hook<RiderSettings['chooseSpawn']>(),
  }),
);

function checkMovement(movement: Movement): void {
  const owner = `${OWNER}'s movement`;
  for (const [slow, fast] of [
    ['walkSpeed', 'sprintSpeed'],
    ['slideMinSpeed', 'slideMaxSpeed'],
  ] as const) {
    if (movement[fast] < movement[slow])
      throw new InputError(
        `${owner}: ${fast} (${movement[fast]}) must be at least ${slow} (${movement[slow]}).`,
      );
  }
  for (const jump of ['hopSpeed', 'shortJumpSpeed', 'longJumpSpeed'] as const) {
    const [up, { gravity }] = [movement[jump], movement];
    const down = Math.min(up, movement.maxFallSpeed);
    const [upS, downS] = [up / gravity, up === 0 ? 0 : (up * up + down * down) / (2 * gravity * down)];
    if ((upS + downS) * 1000 >= LONGEST_FALL_MS)
      throw new InputError(
        `${owner}: with this gravity and maxFallSpeed, ${jump} keeps a rider in the air for ${LONGEST_FALL_MS / 1000} s, which eliminates it.`,
      );
  }
}

function readFigures(movement: unknown, kinds: Record<string, unknown>): Figures {
  const named = Object.entries(kinds);
  if (named.length > MAX_KINDS) throw new InputError(`${OWNER}: weaponKinds takes up to ${MAX_KINDS} kinds.`);
  const figures = withDefaults({
    movement: readOptions(`${OWNER}'s movement`, movementSchema, movement),
    weaponKinds: Object.fromEntries(
      named.map(([name, kind]) => [
        name,
        readOptions(`${OWNER}'s weaponKinds.${name}`, kindSchema, kind) as Partial<WeaponKind>,
      ]),
    ),
  });
  checkMovement(figures.movement);
  return figures;
}

function readWeapon(given: unknown, index: number, { weaponKinds }: Figures): WeaponPlace {
  const owner = `${OWNER}'s weapons.${index}`;
  const place = readOptions(
    owner,
    placeSchema,
    Array.isArray(given) ? { position: given, kind: DEFAULT_KIND_NAME } : given,
  );
  if (Object.hasOwn(weaponKinds, place.kind)) return place;
  throw new InputError(
    `${owner}: kind ${quote(place.kind)} is not in weaponKinds. ${suggest(place.kind, Object.keys(weaponKinds))}`,
  );
}

const SHARE = {
  words: 'a number from 0 up to 1',
  read: (answer: unknown) => (typeof answer === 'number' && answer >= 0 && answer < 1 ? answer : undefined),
};

export function resolveRiderSettings(
  given: true | RiderOptions,
  onError: (error: unknown) => void,
  warn: (message: string) => void = () => undefined,
): RiderSettings {
  const options = readOptions(OWNER, ridersSchema, given === true ? {} : given);
  // A host that says `combat: false` has switched it off on purpose.
  for (const name of options.combat === undefined ? COMBAT_SETTINGS : [])
    if (name in options) warn(`${OWNER}'s ${name} does nothing without combat: true.`);
  const {
    level = {},
    levels = {},
    movement = {},
    weaponKinds = {},
    weapons = [],
    random = Math.random,
    ...rest
  } = options;
  const figures = readFigures(movement, weaponKinds);
  return {
    ...DEFAULT_RIDER_SETTINGS,
    ...rest,
    ...figures,
    level: readLevel(`${OWNER}'s level`, level),
    levels: readLevels(`${OWNER}'s levels`, levels),
    weapons: weapons.map((weapon, index) => readWeapon(weapon, index, figures)),
    random: () => askHook('random', random, SHARE, onError) ?? 0,
    onError,
    warn,
  };
}
