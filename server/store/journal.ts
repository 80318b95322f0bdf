import type { Building } from '../../machines/building/building';
import type { AuditEntry } from '../../machines/protocol/audit';
import type { Answer } from '../world/answers';
import type { Compartment } from '../world/compartment';
import type { Entity } from '../world/entity';
import type { Lift } from '../world/lift';
import type { World } from '../world/world';
import { fileEntry } from './restore';
import type { Store, StoredCompartment, StoredLift, StoredProfile } from './store';

const entriesOf = (listed: readonly { id: string }[]): Map<string, string | null> =>
  new Map(listed.map((entry) => [entry.id, fileEntry(entry)]));

const mapValues = <From, To>(map: ReadonlyMap<string, From>, change: (value: From) => To): Map<string, To> =>
  new Map([...map].map(([key, value]) => [key, change(value)]));

/** Notes what has changed in a world, and writes it to the store in one go. */
export class Journal {
  private readonly lifts = new Map<string, Lift>();
  private readonly compartments = new Map<string, Compartment>();
  private readonly profiles = new Map<string, string>();
  private readonly liftsInFile: Map<string, string | null>;
  private readonly boxesInFile: Map<string, string | null>;

  constructor(
    private readonly world: World,
    private readonly building: Building,
    private readonly store: Store,
    storedProfiles: Iterable<string> = [],
  ) {
    this.liftsInFile = entriesOf(building.lifts);
    this.boxesInFile = entriesOf(building.compartments);
    for (const name of ['changed', 'added', 'removed', 'edited'] as const)
      world.events.on(name, (entity: Entity) => this.note(entity));
    world.profileEvents.on('changed', (name) => this.profiles.set(name, name));
    // A tuning that the file has replaced must leave the store, or it would return when the file changes back.
    for (const name of storedProfiles) this.profiles.set(name, name);
    for (const entity of world.entities.all()) this.note(entity);
  }

  /** Throws if the store does. What was noted then stays noted, for the next try. */
  write(time: number, answers: readonly Answer[], audit: readonly AuditEntry[]): void {
    const noted = [this.lifts, this.compartments, this.profiles];
    if (answers.length + audit.length === 0 && noted.every(({ size }) => size === 0)) return;
    this.store.write({
      time,
      revisionFloor: this.world.entities.revisionFloor,
      lifts: mapValues(this.lifts, (lift) => this.liftRow(lift)),
      compartments: mapValues(this.compartments, (box) => this.boxRow(box)),
      profiles: mapValues(this.profiles, (name) => this.profileRow(name)),
      answers,
      audit,
    });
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

  private liftRow(lift: Lift): StoredLift | null {
    const { info, record } = lift;
    const inFile = this.liftsInFile.get(info.id) ?? null;
    const removed = this.world.lifts.get(info.id) !== lift;
    if (!removed || inFile !== null) return { info, record, inFile, removed };
    const dormant = this.world.arrivals.dormantLifts.get(info.id);
    return dormant ? { ...dormant, inFile, removed: false } : null;
  }

  private boxRow(box: Compartment): StoredCompartment | null {
    const { info, status: record, driver, vehicleSpeed } = box;
    const inFile = this.boxesInFile.get(info.id) ?? null;
    const removed = this.world.compartments.get(info.id) !== box;
    if (!removed || inFile !== null) return { info, record, driver, vehicleSpeed, inFile, removed };
    const dormant = this.world.arrivals.dormantBoxes.get(info.id);
    return dormant ? { ...dormant, inFile, removed: false } : null;
  }

  private profileRow(name: string): StoredProfile | null {
    const profile = this.world.profiles.get(name);
    const listed = this.building.profiles.get(name);
    return profile && profile !== listed ? { profile, inFile: fileEntry(listed) } : null;
  }
}
