import { bankFault } from '../../../machines/bank/agreement';
import type { LiftDefinition } from '../../../machines/building/building';
import { resolveAdoption, type AdoptionAnswer } from '../../../machines/building/adoption';
import { resolveCompartment } from '../../../machines/building/resolveCompartment';
import { isRecord } from '../../../machines/building/reader/scalars';
import type { Switches } from '../../../machines/lift/cabinContext';
import { liftSnapshot, type LiftInfo } from '../../../machines/protocol/lift';
import type { Profile } from '../../../machines/lift/profile';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import { distance } from '../../../machines/math';
import type { Banks } from './banks/banks';
import { checkValue } from './checkValue';
import type { Entities } from './entities';
import { mayUse } from './entity';
import type { Limits } from './limits';
import type { Restorer } from './restorer';
import type { ScriptLibrary } from './supervisors/scriptLibrary';

/** Engines keep positions as 32-bit floats, so the same place may come back a little off. */
const SAME_PLACE_METRES = 0.01;

type Adopted = Result<AdoptionAnswer>;

/** The parts of a `World` that it takes to add a lift or a box. */
export interface WorldParts {
  readonly entities: Entities;
  readonly restorer: Restorer;
  readonly banks: Banks;
  readonly profiles: ReadonlyMap<string, Profile>;
  readonly scripts: ScriptLibrary;
  readonly limits: Limits;
}

export function checkBank({ banks }: WorldParts, lift: LiftDefinition): Refusal | null {
  const cars = lift.bank === null ? [] : [...(banks.get(lift.bank, lift.bucket)?.cars ?? [])];
  const fault = bankFault(
    lift,
    cars.map(({ info }) => info),
  );
  return fault === null ? null : refuse('conflict', `Its ${fault}`);
}

/** Starts a lift whose id is not in use. If its owner has a stored one, it goes on from there, with its boxes. */
export function addLift(
  world: WorldParts,
  owner: string,
  definition: LiftDefinition,
  now: number,
  flags?: Partial<Switches>,
): Adopted {
  const { entities, limits } = world;
  if (entities.lifts.size >= limits.maxLifts) {
    return refuse(
      'limit_reached',
      `The server holds its limit of ${limits.maxLifts} lifts. Remove one, or raise maxLifts.`,
    );
  }
  const mismatch = checkBank(world, definition);
  if (mismatch) return mismatch;
  startLift(world, owner, definition, now, flags);
  return { ok: true, id: definition.id };
}

/** As `addLift`, for a lift that has been checked. */
export function startLift(
  { entities, restorer }: WorldParts,
  owner: string,
  definition: LiftDefinition,
  now: number,
  flags?: Partial<Switches>,
): void {
  const stored = restorer.dormantLifts.get(definition.id)?.info;
  if (stored && stored.owner !== owner) {
    // Another owner's stored lift goes as a running one would: with its boxes, and at its last revision.
    const replaced = restorer.lift(stored, stored.owner, now);
    restorer.wakeBoxesOf(replaced, now);
    entities.advance(now);
    entities.remove(replaced, 'removed', now);
  }
  restorer.wakeBoxesOf(restorer.lift(definition, owner, now, flags), now);
}

/** What shows that a running lift is not the one being adopted, if anything does. */
function differenceOf(existing: LiftInfo, wanted: LiftDefinition, owner: string): string | null {
  if (existing.owner !== owner) return `owned by "${existing.owner}"`;
  if (existing.bucket !== wanted.bucket) return `not in bucket ${wanted.bucket}`;
  if (existing.engineEntity !== wanted.engineEntity)
    return `with ${existing.engineEntity === null ? 'no engineEntity' : `engineEntity ${existing.engineEntity}`}`;
  if (distance(existing.shaft.base, wanted.shaft.base) > SAME_PLACE_METRES)
    return `at [${existing.shaft.base.join(', ')}]`;
  return existing.floors.length === wanted.floors.length ? null : `with ${existing.floors.length} floors`;
}

/** A lift's values under the names that an adoption gives them, less those that `differenceOf` compares. */
const asAdopted = (lift: LiftDefinition, flags: Partial<Switches>): Record<string, unknown> => ({
  up: lift.shaft.up,
  spacing: lift.floors.map(({ height }) => height),
  floors: lift.floors,
  initialFloor: lift.initialFloor,
  recallFloor: lift.recallFloor,
  script: lift.initialScript,
  profile: lift.profile,
  cabin: lift.cabin,
  capacity: lift.capacity,
  bank: lift.bank,
  park: lift.park,
  flags,
});

/** Whether all that is wanted is so already. The order of keys, which a store may change, does not count. */
function fulfils(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(actual) && Array.isArray(wanted))
    return actual.length === wanted.length && wanted.every((item, index) => fulfils(actual[index], item));
  if (isRecord(actual) && isRecord(wanted))
    return Object.entries(wanted).every(([key, value]) => value === undefined || fulfils(actual[key], value));
  return actual === wanted;
}

function adoptedAlready(
  id: string,
  given: unknown,
  actual: Record<string, unknown>,
  wanted: Record<string, unknown>,
): Adopted {
  const kept = Object.keys(wanted).filter(
    (key) => isRecord(given) && given[key] !== undefined && !fulfils(actual[key], wanted[key]),
  );
  return { ok: true, id, ...(kept.length > 0 && { kept }) };
}

/** Adopting the same lift again gives the same id, and leaves its state alone. */
export function adoptLift(world: WorldParts, owner: string, given: unknown, now: number): Adopted {
  const { entities, limits } = world;
  const setting = { profileNames: [...world.profiles.keys()], maxFloors: limits.maxFloors };
  const checked = checkValue(given, (value, report) => resolveAdoption(value, setting, report));
  if (!checked.ok) return checked;
  const { definition, flags, hasOwnId } = checked.value;
  const { id, engineEntity, bucket } = definition;
  const sameEntity = engineEntity === null ? undefined : entities.liftOf(engineEntity, bucket);
  const lift = sameEntity ?? entities.lifts.get(id);
  if (!lift)
    return world.scripts.check(definition.initialScript) ?? addLift(world, owner, definition, now, flags);
  const existing = lift.info;
  const difference =
    hasOwnId && existing.id !== id ? `so it cannot be "${id}"` : differenceOf(existing, definition, owner);
  if (difference === null) {
    const actual = asAdopted(existing, liftSnapshot(existing, lift.status, now).flags);
    return adoptedAlready(existing.id, given, actual, asAdopted(definition, flags));
  }
  const subject = sameEntity ? `${engineEntity} is` : 'That id is';
  return refuse(
    'conflict',
    `${subject} already lift "${existing.id}" in bucket ${existing.bucket}, ${difference}.`,
  );
}

export function adoptCompartment(world: WorldParts, owner: string, given: unknown, now: number): Adopted {
  const { entities, limits } = world;
  const carrier =
    isRecord(given) && typeof given.lift === 'string' ? entities.lifts.get(given.lift)?.info : undefined;
  if (isRecord(given) && given.lift !== undefined && !carrier) return refuse('unknown_lift');
  if (carrier && !mayUse(owner, carrier)) return refuse('not_owner');
  const carriers = new Map(carrier ? [[carrier.id, carrier]] : []);
  const checked = checkValue(given, (value, report) => resolveCompartment(value, carriers, report));
  if (!checked.ok) return checked;
  const { id, bucket, lift } = checked.value;
  const existing = entities.compartments.get(id)?.info;
  if (existing) {
    const isSame = existing.owner === owner && existing.bucket === bucket && existing.lift === lift;
    return isSame
      ? adoptedAlready(id, given, { ...existing }, { ...checked.value })
      : refuse('conflict', `There is already a compartment "${id}", with another owner, bucket or carrier.`);
  }
  if (entities.compartments.size >= limits.maxCompartments) {
    return refuse('limit_reached', `The server holds its limit of ${limits.maxCompartments} compartments.`);
  }
  const box = world.restorer.compartment(checked.value, owner, now);
  if (box.carrier) entities.updateHold(box.carrier, now);
  return { ok: true, id };
}
