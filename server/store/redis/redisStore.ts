import { ANSWER_KEEP_MS, MAX_ANSWERS } from '../../engine/storage/answers';
import { assembleStored, worldRows, type Table } from '../../engine/storage/rows';
import type { Store, Stored, StoredLift } from '../../engine/storage/store';
import type { FencedWriter } from './fencedWriter';
import { KEYS } from './keys';
import type { Rows } from './redisRows';

/**
 * One bucket in Redis. `write` only sends, so whoever made the writer must hold back all that depends on a
 * write until Redis has confirmed it, and must discard the world if Redis refuses.
 */
export class RedisStore implements Store {
  private readonly places = new Map<string, number>();
  private lastPlace = 0;
  /** A lift's floors can be a thousand times the size of its state, so they are written only after an edit. */
  private readonly writtenInfo = new Map<string, StoredLift['info']>();

  constructor(
    private readonly writer: FencedWriter,
    /** Kept until the first write, which lists everything, so that it can leave out what has not changed. */
    private fetched: ReadonlyMap<Table, Rows> | null,
    private readonly maxAuditEntries: number,
  ) {
    for (const [table, rows] of fetched ?? []) {
      if (table === 'answers') continue;
      for (const [key, { place }] of rows) {
        this.places.set(table + key, place);
        this.lastPlace = Math.max(this.lastPlace, place);
      }
    }
  }

  load(): Stored | null {
    return assembleStored((table) =>
      [...(this.fetched?.get(table) ?? [])].map(([key, { json }]) => [key, json]),
    );
  }

  write(changes: Stored<null>): void {
    const { time, lifts, compartments, profiles, answers, audit } = changes;
    const { writer } = this;
    for (const [key, row] of worldRows(changes)) this.put('world', key, row);
    for (const [id, lift] of lifts) this.putLift(id, lift);
    for (const [id, box] of compartments) this.put('compartments', id, box);
    for (const [name, profile] of profiles) this.put('profiles', name, profile);
    this.addAnswers(answers, time);
    // Redis numbers the entries, since every bucket writes to the one log.
    for (const entry of audit)
      writer.add('audit', this.maxAuditEntries, JSON.stringify({ ...entry, number: undefined }));
    this.fetched = null;
    writer.send();
  }

  close(): void {
    this.writer.send();
  }

  private putLift(id: string, lift: StoredLift | null): void {
    if (!lift || this.writtenInfo.get(id) !== lift.info)
      this.put('lifts', id, lift && { info: lift.info, inFile: lift.inFile });
    this.put('lift_records', id, lift && { record: lift.record, removed: lift.removed });
    if (lift) this.writtenInfo.set(id, lift.info);
    else this.writtenInfo.delete(id);
  }

  private addAnswers(answers: Stored['answers'], time: number): void {
    if (answers.length === 0) return;
    const list = KEYS.table(this.writer.fence.bucket, 'answers');
    for (const answer of answers) this.writer.add('RPUSH', list, `${answer.at} ${JSON.stringify(answer)}`);
    this.writer.add('LTRIM', list, -MAX_ANSWERS, -1);
    this.writer.add('dropOlder', list, time - ANSWER_KEEP_MS);
  }

  private put(table: Table, name: string, value: object | null): void {
    const [hash, key] = [KEYS.table(this.writer.fence.bucket, table), JSON.stringify(name)];
    if (value === null) {
      this.places.delete(table + key);
      this.writer.add('HDEL', hash, key);
      return;
    }
    const json = JSON.stringify(value);
    if (this.fetched?.get(table)?.get(key)?.json === json) return;
    const place = this.places.get(table + key) ?? ++this.lastPlace;
    this.places.set(table + key, place);
    this.writer.add('HSET', hash, key, `${place} ${json}`);
  }
}
