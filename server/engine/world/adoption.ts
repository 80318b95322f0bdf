import { bankFault } from '../../../machines/bank/agreement';
import type { LiftDefinition } from '../../../machines/building/building';
import { resolveAdoption } from '../../../machines/building/adoption';
import { resolveCompartment } from '../../../machines/building/resolveCompartment';
import { isRecord } from '../../../machines/building/reader/values';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import { distance } from '../../../machines/math';
import { checkValue } from './checkValue';
import { BUILDING_OWNER, OPERATOR_OWNER } from './entity';
import type { World } from './world';

/** Engines keep positions as 32-bit floats, so the same place may come back a little off. */
const SAME_PLACE_METRES = 0.01;

type Adopted = Result<{ id: string }>;

export function checkRoom({ lifts, limits: { maxLifts } }: World): Refusal | null {
  if (lifts.size < maxLifts) return null;
  return refuse(
    'limit_reached',
    `The server holds its limit of ${maxLifts} lifts. Remove one, or raise maxLifts.`,
  );
}

export function checkBank({ banks }: World, lift: LiftDefinition): Refusal | null {
  const cars = lift.bank === null ? [] : [...(banks.get(lift.bank, lift.bucket)?.cars ?? [])];
  const fault = bankFault(
    lift,
    cars.map(({ info }) => info),
  );
  return fault === null ? null : refuse('conflict', `Its ${fault}`);
}

/** Adopting the same lift again gives the same id, and leaves its state alone. */
export function adoptLift(world: World, owner: string, given: unknown, now: number): Adopted {
  const { entities, limits, restorer } = world;
  const setting = { profileNames: [...world.profiles.keys()], maxFloors: limits.maxFloors };
  const checked = checkValue(given, (value, report) => resolveAdoption(value, setting, report));
  if (!checked.ok) return checked;
  const { definition, flags } = checked.value;
  const { id, engineEntity, bucket, shaft, floors } = definition;
  const existing = (entities.liftOf(engineEntity ?? '', bucket) ?? entities.lifts.get(id))?.info;
  if (existing) {
    const clash = (fact: string): Adopted =>
      refuse(
        'conflict',
        `${engineEntity ?? id} is already lift "${existing.id}" in bucket ${bucket}, ${fact}.`,
      );
    if (existing.owner !== owner) return clash(`owned by "${existing.owner}"`);
    if (distance(existing.shaft.base, shaft.base) > SAME_PLACE_METRES)
      return clash(`at [${existing.shaft.base.join(', ')}]`);
    if (existing.floors.length !== floors.length) return clash(`with ${existing.floors.length} floors`);
    return { ok: true, id: existing.id };
  }
  const barred = checkRoom(world) ?? checkBank(world, definition);
  if (barred) return barred;
  const stored = restorer.dormantLifts.get(id)?.info;
  if (stored && stored.owner !== owner) {
    // Another owner's stored lift goes as a running one would: with its boxes, and at its last revision.
    const replaced = restorer.lift(stored, stored.owner, now);
    restorer.wakeBoxesOf(replaced, now);
    entities.advance(now);
    entities.remove(replaced, 'removed', now);
  }
  restorer.wakeBoxesOf(restorer.lift(definition, owner, now, flags), now);
  return { ok: true, id };
}

export function adoptCompartment(world: World, owner: string, given: unknown, now: number): Adopted {
  const { entities, limits } = world;
  const carrier =
    isRecord(given) && typeof given.lift === 'string' ? entities.lifts.get(given.lift)?.info : undefined;
  if (isRecord(given) && given.lift !== undefined && !carrier) return refuse('unknown_lift');
  if (carrier && owner !== OPERATOR_OWNER && ![owner, BUILDING_OWNER].includes(carrier.owner))
    return refuse('not_owner');
  const carriers = new Map(carrier ? [[carrier.id, carrier]] : []);
  const checked = checkValue(given, (value, report) => resolveCompartment(value, carriers, report));
  if (!checked.ok) return checked;
  const { id, bucket, lift } = checked.value;
  const existing = entities.compartments.get(id)?.info;
  if (existing) {
    const isSame = existing.owner === owner && existing.bucket === bucket && existing.lift === lift;
    return isSame
      ? { ok: true, id }
      : refuse('conflict', `There is already a compartment "${id}", with another owner, bucket or carrier.`);
  }
  if (entities.compartments.size >= limits.maxCompartments) {
    return refuse('limit_reached', `The server holds its limit of ${limits.maxCompartments} compartments.`);
  }
  const box = world.restorer.compartment(checked.value, owner, now);
  if (box.carrier) entities.updateHold(box.carrier, now);
  return { ok: true, id };
}
