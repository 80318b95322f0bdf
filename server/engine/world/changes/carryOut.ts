import type { CompartmentDefinition } from '../../../../machines/building/building';
import type { Profile } from '../../../../machines/lift/profile';
import { startLift } from '../adoption';
import { reshapeLift } from '../defineLift';
import type { Editable, Plan } from './plan';

export interface Changeable extends Editable {
  setProfile(name: string, profile: Profile | null, now: number): void;
}

function setBox(
  { entities, restorer }: Editable,
  owner: string,
  next: CompartmentDefinition,
  now: number,
): void {
  const box = entities.compartments.get(next.id);
  if (box?.info.lift === next.lift && box.info.bucket === next.bucket) {
    const before = box.info;
    entities.edit(box, { info: { ...next, owner: before.owner } });
    restorer.refit(box, before, now);
    return;
  }
  if (box) entities.remove(box, 'removed', now);
  const { carrier } = restorer.compartment(next, box?.info.owner ?? owner, now);
  if (carrier) entities.updateHold(carrier, now);
}

/** All but the name. The plan must have been drawn in this same instant. */
export function carryOut(world: Changeable, owner: string, plan: Plan, now: number): void {
  const { entities } = world;
  // First, and with no car set going meanwhile: the plan holds for the cabins as they stand.
  const resumptions = plan.reshapings.map((reshaping) => reshapeLift(world, reshaping, now));
  for (const [name, profile] of plan.profiles) world.setProfile(name, profile, now);
  for (const [id, next] of plan.lifts) {
    const lift = entities.lifts.get(id);
    if (lift && !next) entities.remove(lift, 'removed', now);
  }
  for (const [id, lift] of plan.lifts)
    if (lift && !entities.lifts.has(id)) startLift(world, owner, lift, now);
  for (const [id, next] of plan.boxes) {
    const box = entities.compartments.get(id);
    if (next) setBox(world, owner, next, now);
    else if (box) entities.remove(box, 'removed', now);
  }
  for (const resume of resumptions) resume();
}
