import type { Profile } from '../../../machines/lift/profile';
import type { AuditEntry } from '../../../machines/protocol/reports';
import type { Answer } from './answers';
import type { Sets } from '../world/changes/changeSets';
import type { SavedCompartment, SavedLift } from '../world/saved';

/**
 * What the building file said of this thing when it was stored, as JSON, or null if it did not list it.
 * An operator's edit or removal outlives a restart for as long as the file still says the same.
 */
interface FromFile {
  readonly inFile: string | null;
}

export interface StoredLift extends SavedLift, FromFile {
  readonly removed: boolean;
}

export interface StoredCompartment extends SavedCompartment, FromFile {
  readonly removed: boolean;
}

export interface StoredProfile extends FromFile {
  readonly profile: Profile;
  readonly removed?: boolean | undefined;
}

/** Its `inFile` is the file's name for the building. */
export type StoredSets = Sets & FromFile;

/** Everything in a store, or, with `Gone` as null for a row to delete, one batch of changes to it. */
export interface Stored<Gone = never> {
  /** The server's time at the write. */
  readonly time: number;
  readonly revisionFloor: number;
  readonly lifts: ReadonlyMap<string, StoredLift | Gone>;
  readonly compartments: ReadonlyMap<string, StoredCompartment | Gone>;
  readonly profiles: ReadonlyMap<string, StoredProfile | Gone>;
  /** Left out until a set has waited or renamed the building, and from a batch that does not change it. */
  readonly sets?: StoredSets | undefined;
  /** Oldest first, as is `audit`. The store drops answers after `ANSWER_KEEP_MS`, and bounds the audit log. */
  readonly answers: readonly Answer[];
  readonly audit: readonly AuditEntry[];
}

export interface Store {
  /** Null for a new store. */
  load(): Stored | null;
  /** All of it is durable when this returns. If it throws, none of it was written. */
  write(changes: Stored<null>): void;
  close(): void;
}
