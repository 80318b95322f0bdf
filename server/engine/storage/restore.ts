import type { Building } from '../../../machines/building/building';
import { shared } from '../../../machines/building/shared';
import { BUILDING_OWNER, OPERATOR_OWNER } from '../world/entity';
import { liftInfo } from '../world/lift';
import { boxAt } from '../world/saved';
import { World, type WorldSettings } from '../world/world';
import type { Stored, StoredLift } from './store';

/** A fingerprint of a file's entry, to tell later whether the file has changed. */
export const fileEntry = (entry: object | undefined): string | null => (entry ? JSON.stringify(entry) : null);

interface Row<Definition> {
  readonly info: Definition & { readonly owner: string };
  readonly inFile: string | null;
  readonly removed: boolean;
}

/** The file's entries as operators left them, then what operators added. Scopes bring back their own. */
function comingBack<Definition extends { readonly id: string }>(
  listed: readonly Definition[],
  rows: ReadonlyMap<string, Row<Definition>>,
  warn: (message: string) => void,
): [Definition, owner: string][] {
  const fromFile = listed.flatMap((entry): [Definition, string][] => {
    const row = rows.get(entry.id);
    if (row?.inFile !== fileEntry(entry)) return [[entry, BUILDING_OWNER]];
    if (!row.removed) return [[row.info, row.info.owner]];
    warn(
      `An operator removed "${entry.id}". It comes back when its entry in the building changes, or with a new data folder.`,
    );
    return [];
  });
  const ids = new Set(listed.map(({ id }) => id));
  const added = [...rows.values()].filter(
    ({ info, removed }) => info.owner === OPERATOR_OWNER && !removed && !ids.has(info.id),
  );
  return [...fromFile, ...added.map(({ info }): [Definition, string] => [info, OPERATOR_OWNER])];
}

/** Each row was read with floors and a tuning of its own, which a dormant lift would keep. */
const compact = ({ info, record, inFile, removed }: StoredLift): StoredLift => ({
  info: liftInfo(info, info.owner, shared(info.tuning)),
  record,
  inFile,
  removed,
});

/** The world as it was stored. The deadlines that have passed since fire at its first `advance`. */
export function restoreWorld(
  building: Building,
  stored: Stored,
  now: number,
  settings: WorldSettings,
): World {
  const warn = (message: string): void => settings.warn?.(message);
  const profiles = new Map(building.profiles);
  for (const [name, { profile, inFile }] of stored.profiles) {
    if (inFile === fileEntry(building.profiles.get(name))) profiles.set(name, profile);
    else warn(`Profile "${name}" has changed in the building, which replaces the operators' tuning of it.`);
  }
  const world = new World(building.name, profiles, settings);
  const { restorer, entities } = world;
  entities.revisionFloor = stored.revisionFloor;
  if (stored.sets) {
    const { inFile, name, ...sets } = stored.sets;
    world.changeSets.restore({ ...sets, name: inFile === building.name ? name : undefined }, now);
  }
  const lifts = new Map([...stored.lifts].map(([id, row]) => [id, compact(row)]));
  for (const [id, { info, record, removed }] of lifts)
    if (!removed) restorer.dormantLifts.set(id, { info, record });
  for (const [id, row] of stored.compartments) if (!row.removed) restorer.dormantBoxes.set(id, row);

  for (const [lift, owner] of comingBack(building.lifts, lifts, warn)) {
    const twin = lift.engineEntity === null ? undefined : entities.liftOf(lift.engineEntity, lift.bucket);
    if (twin) warn(`Lift "${twin.info.id}" of the building takes the place of the adopted "${lift.id}".`);
    else restorer.lift(lift, owner, now);
  }
  for (const [box, owner] of comingBack(building.compartments, stored.compartments, warn)) {
    if (box.lift === null || world.lifts.has(box.lift)) restorer.compartment(box, owner, now);
  }
  for (const [id, box] of restorer.dormantBoxes) {
    // The file no longer lists it, so its lift must not bring it back.
    if (box.info.owner !== BUILDING_OWNER) continue;
    entities.revisionFloor = Math.max(entities.revisionFloor, boxAt(box, now).revision);
    restorer.dormantBoxes.delete(id);
  }
  const inUse = new Set([...world.lifts.values()].map(({ info }) => info.profile));
  for (const [name, { removed, profile }] of stored.profiles)
    if (removed && profiles.get(name) === profile && !inUse.has(name)) world.profiles.delete(name);
  for (const lift of world.lifts.values()) restorer.wakeBoxesOf(lift, now);
  if (restorer.dormantLifts.size > 0) restorer.handOverDormantCalls(now);
  return world;
}
