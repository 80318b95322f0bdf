import type { Store, Stored, StoredCompartment, StoredLift, StoredProfile } from './store';

function update<Row>(rows: Map<string, Row>, changes: ReadonlyMap<string, Row | null>): void {
  for (const [key, row] of changes) {
    if (row === null) rows.delete(key);
    else rows.set(key, row);
  }
}

/** Keeps the latest rows, for a save. Answers and the audit log end with the engine, so it keeps neither. */
export class MemoryStore implements Store {
  readonly content = {
    time: 0,
    revisionFloor: 0,
    lifts: new Map<string, StoredLift>(),
    compartments: new Map<string, StoredCompartment>(),
    profiles: new Map<string, StoredProfile>(),
    answers: [],
    audit: [],
  };
  private isNew = true;

  constructor(earlier?: Stored) {
    if (earlier) this.write(earlier);
  }

  load(): Stored | null {
    return this.isNew ? null : this.content;
  }

  write({ time, revisionFloor, lifts, compartments, profiles, sets }: Stored<null>): void {
    const content = Object.assign(this.content, { time, revisionFloor }, sets && { sets });
    update(content.lifts, lifts);
    update(content.compartments, compartments);
    update(content.profiles, profiles);
    this.isNew = false;
  }

  close(): void {
    // A closed engine can still be saved.
  }
}
