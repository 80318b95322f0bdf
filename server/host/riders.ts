import * as z from 'zod/mini';
import { InputError } from '../../machines/inputError';
import { pointSchema } from '../../machines/protocol/point';
import { levelSchema } from '../../machines/rider/space/level';
import { parse } from '../parse';
import { DEFAULT_RIDER_SETTINGS, type RiderSettings } from '../world/riders/settings';

export type RiderOptions = Partial<RiderSettings>;

const settingsSchema = z.strictObject({
  level: levelSchema,
  spawns: z.array(pointSchema),
  combat: z.boolean(),
  weapons: z.array(pointSchema),
  hitMarginMetres: z.number().check(z.gte(0), z.lte(10)),
  maxRiders: z.int().check(z.gte(1)),
});

export function resolveRiderSettings(given: true | RiderOptions): RiderSettings {
  const { random = Math.random, ...rest } = given === true ? {} : given;
  const parsed = parse(settingsSchema, { ...DEFAULT_RIDER_SETTINGS, ...rest });
  if (!parsed.ok) throw new InputError(`The riders option: ${parsed.message}`);
  return { ...parsed.value, random };
}
