import type { Building, CompartmentDefinition, LiftDefinition } from '../../../machines/building/building';
import type { AuditEntry } from '../../../machines/protocol/reports';
import type { Answer } from './answers';
import { NO_SETS } from '../world/changes/changeSets';
import type { Compartment } from '../world/compartment';
import type { Entity } from '../world/entity';
import type { Lift } from '../world/lift';
import type { SavedLift } from '../world/saved';
import type { World } from '../world/world';
import { fileEntry } from './restore';
import type { Store, StoredCompartment, StoredLift, StoredProfile } from './store';

const byId = <Entry extends { readonly id: string }>(listed: readonly Entry[]): Map<string, Entry> =>
  new Map(listed.map((entry) => [entry.id, entry]));

function mapValues<From, To>(
  map: ReadonlyMap<string, From>,
  change: (value: From, key: string) => To,
): Map<string, To> {
  const changed = new Map<string, To>();
  map.forEach((value, key) => changed.set(key, change(value, key)));
  return changed;
}

/** Simulated people are gone after a restart. The emptied cabin is a change, so it has the next revision. */
function toSave(lift: Lift): SavedLift {
  if (!lift.hasSimulatedLoad || !lift.status.load) return lift;
  const { info, record } = lift;
  return { info, record: { ...record, load: 0, full: false, revision: record.revision + 1 } };
}

/** `inFile` is as big as a lift's floors and seldom written, so it is made only when a store reads it. */
const rowOf = (
  { info, record }: SavedLift,
  listed: LiftDefinition | undefined,
  removed: boolean,
): StoredLift => ({
  info,
  record,
  removed,
  get inFile() {
    return fileEntry(listed);
  },
});

/** Notes what has changed in a world, and writes it to the store in one go. */
export class Journal {
  /** Null stands for a dormant one. */
  private readonly lifts = new Map<string, Lift | null>();
  private readonly compartments = new Map<string, Compartment>();
  private readonly profiles = new Map<string, string>();
  private readonly liftsInFile: Map<string, LiftDefinition>;
  private readonly boxesInFile: Map<string, CompartmentDefinition>;
  private writtenSets = NO_SETS;

  constructor(
    private readonly world: World,
    private readonly building: Building,
    private readonly store: Store,
    storedProfiles: Iterable<string> = [],
  ) {
    this.liftsInFile = byId(building.lifts);
    this.boxesInFile = byId(building.compartments);
    for (const name of ['changed', 'added', 'removed', 'edited'] as const)
      world.events.on(name, (entity: Entity) => this.note(entity));
    world.restorer.events.on('amended', (id) => this.lifts.set(id, null));
    world.profileEvents.on('changed', (name) => this.profiles.set(name, name));
    // A tuning that the file has replaced must leave the store, or it would return when the file changes back.
    for (const name of storedProfiles) this.profiles.set(name, name);
    for (const entity of world.entities.all()) this.note(entity);
  }

  /** Throws if the store does. What was noted then stays noted, for the next try. */
  write(time: number, answers: readonly Answer[], audit: readonly AuditEntry[]): void {
    const noted = [this.lifts, this.compartments, this.profiles];
    const { state } = this.world.changeSets;
    const sets = state === this.writtenSets ? undefined : { ...state, inFile: this.building.name };
    if (!sets && answers.length + audit.length === 0 && noted.every(({ size }) => size === 0)) return;
    this.store.write({
      time,
      revisionFloor: this.world.entities.revisionFloor,
      lifts: mapValues(this.lifts, (lift, id) => this.liftRow(id, lift)),
      compartments: mapValues(this.compartments, (box) => this.boxRow(box)),
      profiles: mapValues(this.profiles, (name) => this.profileRow(name)),
      sets,
      answers,
      audit,
    });
    this.writtenSets = state;
    for (const map of noted) map.clear();
    this.world.entities.markStored();
  }

  close(): void {
    this.store.close();
  }

  private note(entity: Entity): void {
    if (entity.kind === 'lift') this.lifts.set(entity.info.id, entity);
    else this.compartments.set(entity.info.id, entity);
  }

  private liftRow(id: string, lift: Lift | null): StoredLift | null {
    const listed = this.liftsInFile.get(id);
    const removed = this.world.lifts.get(id) !== lift;
    if (lift && (!removed || listed)) return rowOf(toSave(lift), listed, removed);
    const dormant = this.world.restorer.dormantLifts.get(id);
    return dormant ? rowOf(dormant, listed, false) : null;
  }

  private boxRow(box: Compartment): StoredCompartment | null {
    const { info, status: record, driver, vehicleSpeed } = box;
    const inFile = fileEntry(this.boxesInFile.get(info.id));
    const removed = this.world.compartments.get(info.id) !== box;
    if (!removed || inFile !== null) return { info, record, driver, vehicleSpeed, inFile, removed };
    const dormant = this.world.restorer.dormantBoxes.get(info.id);
    return dormant ? { ...dormant, inFile, removed: false } : null;
  }

  private profileRow(name: string): StoredProfile | null {
    const profile = this.world.profiles.get(name);
    const listed = this.building.profiles.get(name);
    if (listed && !profile) return { profile: listed, inFile: fileEntry(listed), removed: true };
    return profile && profile !== listed ? { profile, inFile: fileEntry(listed) } : null;
  }
}
