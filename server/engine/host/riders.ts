import * as z from 'zod/mini';
import { InputError } from '../../../machines/errors';
import { coordinateSchema, pointSchema } from '../../../machines/protocol/fields';
import { blockSchema, FLAT_LEVEL, type Level } from '../../../machines/rider/space/level';
import { parse } from '../parse';
import { DEFAULT_RIDER_SETTINGS, type RiderSettings } from '../world/riders/settings';
import { knownFields } from './knownFields';

export interface RiderOptions extends Partial<Omit<RiderSettings, 'level'>> {
  readonly level?: Partial<Level>;
}

const OWNER = 'The riders option';

const settingsSchema = z.object({
  spawns: z.array(pointSchema),
  level: z.object({
    ground: z.nullable(coordinateSchema),
    blocks: z.array(z.strictObject(blockSchema.shape)),
  }),
  combat: z.boolean(),
  weapons: z.array(pointSchema),
  hitMarginMetres: z.number().check(z.gte(0), z.lte(10)),
  maxRiders: z.int().check(z.gte(1)),
});

export function resolveRiderSettings(given: true | RiderOptions): RiderSettings {
  const keys = [...Object.keys(settingsSchema.shape), 'random'];
  const { random = Math.random, level = {}, ...rest } = given === true ? {} : knownFields(OWNER, given, keys);
  if (typeof random !== 'function') throw new InputError(`${OWNER}: random must be a function.`);
  const parsed = parse(settingsSchema, {
    ...DEFAULT_RIDER_SETTINGS,
    ...rest,
    level: { ...FLAT_LEVEL, ...knownFields(`${OWNER}'s level`, level, Object.keys(FLAT_LEVEL)) },
  });
  if (!parsed.ok) throw new InputError(`${OWNER}: ${parsed.message}`);
  return { ...parsed.value, random };
}
