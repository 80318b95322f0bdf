import * as z from 'zod/mini';
import { isRecord } from '../../machines/building/reader/scalars';
import { quote } from '../../machines/building/reader/wording';
import { checkBuilding } from '../../machines/building/checkBuilding';
import { toBuildingFile } from '../../machines/building/toBuildingFile';
import type { Building } from '../../machines/building/building';
import { InputError } from '../../machines/errors';
import type { Timing } from '../../machines/deadline';
import { arrivalAt, type Leg } from '../../machines/lift/leg';
import type { Profile } from '../../machines/lift/profile';
import { pointSchema } from '../../machines/protocol/fields';
import { fitsStops } from '../../machines/protocol/record';
import { playerSchema } from './host/players';
import { parse } from './parse';
import type { SavedRider } from './sessions/rideHub';
import {
  storedBoxSchema,
  storedLiftSchema,
  storedProfileSchema,
  storedSetsSchema,
  worldSchema,
} from './storage/rows';
import type { Stored, StoredCompartment, StoredLift, StoredProfile } from './storage/store';
import { checkValue } from './world/checkValue';
import type { Limits } from './world/limits';
import type { Player } from './world/players';

const FORMAT = 'hoistway-save';
/** Raised, with a migration, whenever a field changes its meaning. */
const VERSION = 1;
/** About 3,000 years, within which a time keeps a tenth of a millisecond. */
const MAX_TIME_MS = 1e14;

/** Longer than any door or box takes to move or to wait. */
const MAX_PHASE_MS = 7 * 86_400_000;
const ROUNDING_MS = 1;

/** Plain JSON. Keep it whole: its other fields are not an interface. */
export interface Save {
  readonly format: string;
  readonly version: number;
}

/** All that an engine needs to go on from one instant. */
export interface SavedGame {
  readonly stored: Stored;
  readonly players: readonly (Player & { readonly id: string })[];
  readonly riders: readonly SavedRider[];
}

interface SaveFile extends Save, Pick<Stored, 'time' | 'revisionFloor' | 'sets'>, Omit<SavedGame, 'stored'> {
  readonly lifts: readonly StoredLift[];
  readonly compartments: readonly StoredCompartment[];
  readonly profiles: readonly (StoredProfile & { readonly name: string })[];
}

const saveSchema = z.object({
  ...worldSchema.shape,
  version: z.literal(VERSION),
  time: z.number().check(z.gte(-MAX_TIME_MS), z.lte(MAX_TIME_MS)),
  lifts: z.array(storedLiftSchema),
  compartments: z.array(storedBoxSchema),
  profiles: z.array(z.extend(storedProfileSchema, { name: z.string() })),
  sets: z.optional(storedSetsSchema),
  players: z.array(z.extend(playerSchema, { id: z.string() })),
  riders: z.array(
    z.object({
      owner: z.string(),
      bucket: z.int(),
      lift: z.nullable(z.string()),
      position: pointSchema,
      yaw: z.number(),
    }),
  ),
});

const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

export function writeSave({ stored, players, riders }: SavedGame): Save {
  return copyOf<SaveFile>({
    format: FORMAT,
    version: VERSION,
    time: stored.time,
    revisionFloor: stored.revisionFloor,
    lifts: [...stored.lifts.values()],
    compartments: [...stored.compartments.values()],
    profiles: [...stored.profiles].map(([name, row]) => ({ name, ...row })),
    sets: stored.sets,
    players,
    riders,
  });
}

const damaged = (cause: string): InputError => new InputError(`The save is damaged: ${cause}`);

/** Times that lie ahead of the saved instant would leave a lift or box waiting for them. */
function fitsTime({ since, dueAt, leg }: Timing & { readonly leg?: Leg | null }, time: number): boolean {
  const latestEnd = leg ? arrivalAt(leg) : since + MAX_PHASE_MS;
  return (
    Math.max(since, leg?.startedAt ?? since) <= time + ROUNDING_MS &&
    (dueAt ?? since) <= latestEnd + ROUNDING_MS
  );
}

/** A save passes through players' hands, so its values are held to a building file's rules. */
function checkValues({ time, lifts, compartments, profiles }: SaveFile, limits: Limits): void {
  function check(part: Partial<Building>): void {
    const file = toBuildingFile({ name: 'Save', profiles: new Map(), lifts: [], compartments: [], ...part });
    const checked = checkValue(file, (value, report) => checkBuilding(value, limits, report));
    if (!checked.ok) throw damaged(checked.message);
  }
  const only = (name: string, profile: Profile): Building['profiles'] => new Map([[name, profile]]);
  for (const { name, profile } of profiles) check({ profiles: only(name, profile) });
  for (const { info } of compartments)
    check({ compartments: [{ ...info, lift: null, position: [0, 0, 0] }] });
  for (const { info, record } of lifts) {
    check({ lifts: [info], profiles: only(info.profile, info.tuning) });
    if (record.leg) check({ profiles: only(info.profile, { ...info.tuning, ...record.leg.law }) });
    if (!fitsStops(record, info.floors))
      throw damaged(`the state of lift ${quote(info.id)} does not fit its floors.`);
  }
  const early = [...lifts, ...compartments].find(({ record }) => !fitsTime(record, time));
  if (early) throw damaged(`the times of ${quote(early.info.id)} do not fit the saved instant.`);
}

function byId<Row extends { readonly info: { readonly id: string } }>(
  rows: readonly Row[],
): Map<string, Row> {
  const found = new Map(rows.map((row) => [row.info.id, row]));
  const twice = rows.find((row) => found.get(row.info.id) !== row);
  if (twice) throw damaged(`it has ${quote(twice.info.id)} twice.`);
  return found;
}

/** Throws an `InputError` that names the cause. The given object is left as it is. */
export function readSave(given: unknown, limits: Limits): SavedGame {
  if (typeof given === 'string') throw new InputError('saved is text. Give it to JSON.parse first.');
  if (!isRecord(given) || given.format !== FORMAT)
    throw new InputError('saved is not a Hoistway save. Give what engine.save() returned.');
  if (typeof given.version === 'number' && given.version > VERSION)
    throw new InputError(
      `The save was made by a newer Hoistway: its format is ${given.version}, and this one reads up to ${VERSION}. Upgrade Hoistway.`,
    );
  const checked = parse(saveSchema, given);
  if (!checked.ok) throw damaged(checked.message);
  // As written, not as parsed: a row is compared with the building by its JSON, so its keys must keep their order.
  const file = copyOf(given) as unknown as SaveFile;
  checkValues(file, limits);
  const { time, revisionFloor, players, riders } = file;
  const [lifts, compartments] = [byId(file.lifts), byId(file.compartments)];
  const profiles = new Map(file.profiles.map(({ name, ...row }) => [name, row]));
  return {
    stored: { time, revisionFloor, lifts, compartments, profiles, sets: file.sets, answers: [], audit: [] },
    players,
    riders,
  };
}
