import type { LiftDefinition } from '../../../machines/building/building';
import { resolveLift } from '../../../machines/building/resolveLift';
import { findStop, nearestStop, stopHeight } from '../../../machines/lift/shaft';
import type { LiftInfo } from '../../../machines/protocol/lift';
import { fitsStops, type LiftRecord } from '../../../machines/protocol/record';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import { distance } from '../../../machines/math';
import { notOwner } from './admission';
import { addLift, checkBank, type WorldParts } from './adoption';
import { checkValue } from './checkValue';
import { mayUse } from './entity';
import { liftInfo, type Lift } from './lift';

/** A direction that was written out and normalised again may differ in its last digit. */
const isSameAxis = ({ shaft: a }: LiftInfo, { shaft: b }: LiftInfo): boolean =>
  distance(a.base, b.base) + distance(a.up, b.up) < 1e-9;

/** The lift's state among its new floors, or null if they cannot be changed under it just now. */
export function carriedOver({ info: before, record }: Lift, info: LiftInfo): LiftRecord | null {
  const exists = (floor: number): boolean => findStop(info.floors, floor) !== undefined;
  const height = stopHeight(before.floors, record.floor);
  const stop = findStop(info.floors, record.floor) ?? nearestStop(info.floors, height);
  const requested = record.requested.filter(
    (floor) => exists(floor) && (record.leg !== null || floor !== stop.floor),
  );
  const timedTrip = record.timedTrip && requested.includes(record.timedTrip.floor) ? record.timedTrip : null;
  const hallCalls = (record.hallCalls ?? []).filter(
    ({ floor }) => exists(floor) && info.bank === before.bank,
  );
  const diversion = record.diversion && requested.includes(record.diversion.floor) ? record.diversion : null;
  const lockedFloors = (record.lockedFloors ?? []).filter(exists);
  const kept = { ...record, floor: stop.floor, requested, timedTrip, diversion, hallCalls, lockedFloors };
  // The leg of a cabin that has braked names no floors to compare, so its target must stay where it is.
  const losesItsTarget =
    record.target !== null &&
    findStop(info.floors, record.target)?.height !== stopHeight(before.floors, record.target);
  const losesItsFloor = stop.floor !== record.floor && stop.height !== height && record.state !== 'idle';
  return fitsStops(kept, info.floors) &&
    !losesItsFloor &&
    !losesItsTarget &&
    (!record.leg || isSameAxis(before, info))
    ? kept
    : null;
}

export const checkSamePlace = ({ info }: Lift, { bucket, engineEntity }: LiftDefinition): Refusal | null =>
  bucket === info.bucket && engineEntity === info.engineEntity
    ? null
    : refuse('conflict', `Lift "${info.id}" keeps its bucket and entity. Remove it to change those.`);

export interface Reshaping {
  readonly lift: Lift;
  readonly info: LiftInfo;
  readonly record: LiftRecord;
}

/** Returns the step that sets the lift, and its bank, to work again. */
export function reshapeLift(
  { entities, banks }: WorldParts,
  { lift, info, record }: Reshaping,
  now: number,
): () => void {
  const bank = banks.of(lift);
  const dropped = (lift.status.hallCalls ?? []).filter((call) => !record.hallCalls?.includes(call));
  entities.reshape(lift, info, record, now);
  return () => {
    // A restarted chart waits for an event, though its calls, its load or its service may give it work.
    if (lift.status.hallCalls || lift.charts || info.tuning.holdOnOverload || lift.status.overloaded)
      entities.sendLift(lift, { type: 'DISPATCH', at: now });
    for (const call of dropped) bank?.place(call, null, now);
  };
}

/** Makes a lift from a building file's entry, or gives the lift of that id its new shape. */
export function defineLift(
  world: WorldParts,
  owner: string,
  given: unknown,
  now: number,
): Result<{ id: string }> {
  const { entities, restorer } = world;
  const setting = { profileNames: [...world.profiles.keys()], maxFloors: world.limits.maxFloors };
  const checked = checkValue(given, (value, report) => resolveLift(value, setting, report));
  if (!checked.ok) return checked;
  const definition = checked.value;
  const { id, bucket, engineEntity } = definition;
  const unknownScript = world.scripts.check(definition.initialScript);
  if (unknownScript) return unknownScript;
  const lift = entities.lifts.get(id);
  const existing = (lift ?? restorer.dormantLifts.get(id))?.info;
  if (existing && !mayUse(owner, existing)) return notOwner(existing);
  if (!lift) {
    const twin = engineEntity === null ? undefined : entities.liftOf(engineEntity, bucket);
    return twin
      ? refuse('conflict', `That entity is already lift "${twin.info.id}".`)
      : addLift(world, owner, definition, now);
  }
  const mismatch = checkBank(world, definition) ?? checkSamePlace(lift, definition);
  if (mismatch) return mismatch;
  const info = liftInfo(
    definition,
    lift.info.owner,
    world.profiles.get(definition.profile) ?? lift.info.tuning,
  );
  const record = carriedOver(lift, info);
  if (!record)
    return refuse(
      'busy',
      `That edit would move the cabin of "${id}" under its riders. Apply it when the lift has stopped.`,
    );
  reshapeLift(world, { lift, info, record }, now)();
  return { ok: true, id };
}
