import assert from 'node:assert/strict';
import { keyOf, placeOf } from './site';

const [IN_METRES, OUT_METRES] = [225, 275];

/** What one client may be told, worked out from the game's own record of its players. */
export class Sight {
  /** The newest status that has reached the client, through every connection and restart. */
  newest = new Map();

  constructor(run, identity, subscription) {
    Object.assign(this, { run, identity, subscription });
  }

  distanceTo({ kind, info }) {
    const { players, world } = this.run.host;
    if (this.identity.role !== 'player')
      return (this.subscription.buckets?.includes(info.bucket) ?? true) ? 0 : Infinity;
    const { bucket, position } = players.get(this.identity.id);
    const [x, y] = placeOf(kind === 'compartment' && info.lift ? world.lifts.get(info.lift).info : info);
    return bucket === info.bucket ? Math.hypot(x - position[0], y - position[1]) : Infinity;
  }

  /** Judges a sync as it leaves. `told` holds what this connection has had a snapshot of. */
  sent(sync, told) {
    const { world } = this.run.host;
    const who = this.identity.id;
    assert.ok(sync.full || told.hadFull, `${who} got an update before its first snapshots`);
    told.hadFull = true;
    for (const [kind, entities, gone = [], updates = []] of [
      ['lift', world.lifts, sync.goneLifts, sync.lifts],
      ['compartment', world.compartments, sync.goneCompartments, sync.compartments],
    ]) {
      for (const id of gone) {
        const entity = told.get(`${kind} ${id}`);
        told.delete(`${kind} ${id}`);
        if (entities.get(id) !== entity) continue;
        assert.ok(this.distanceTo(entity) > OUT_METRES, `${id} streamed out too soon for ${who}`);
        if (this.distanceTo(entity) < Infinity) this.run.note('stream-out by distance');
      }
      for (const { id, info } of updates) {
        const entity = entities.get(id);
        const isNew = !told.has(keyOf(entity));
        assert.ok(info || !isNew, `${who} got an update of ${id} before its snapshot`);
        assert.ok(this.distanceTo(entity) < Infinity, `${id} crossed a bucket to ${who}`);
        assert.ok(
          this.distanceTo(entity) <= (isNew ? IN_METRES : OUT_METRES),
          `${id} is too far from ${who}`,
        );
        told.set(keyOf(entity), entity);
      }
    }
  }

  received({ lifts = [], compartments = [] }) {
    for (const { id, status } of [...lifts, ...compartments]) {
      const before = this.newest.get(id) ?? status;
      const seen = `${this.identity.id} saw ${id} at revision ${before.revision}, then ${status.revision}`;
      assert.ok(status.revision >= before.revision, seen);
      if (status.revision === before.revision) assert.deepEqual(status, before, `${seen} with another state`);
      this.newest.set(id, status);
    }
  }

  /** Between the two edges, a client has what it was last told to have. */
  checkConverged(client, told) {
    const { world } = this.run.host;
    const facts = (one) => [
      one.id,
      one.owner,
      one.bucket,
      placeOf(one),
      one.tuning,
      one.revision,
      one.state,
      one.activeFloor,
    ];
    const expected = world.entities
      .all()
      .filter((entity) => this.distanceTo(entity) <= (told.has(keyOf(entity)) ? OUT_METRES : IN_METRES))
      .map(({ info, status }) => facts({ ...info, ...status, activeFloor: status.floor }));
    const actual = [...client.lifts.all(), ...client.compartments.all()].map(facts);
    const listed = (rows) => rows.map((row) => JSON.stringify(row, sortKeys)).sort();
    assert.deepEqual(listed(actual), listed(expected), `${this.identity.id} did not converge`);
  }
}

const sortKeys = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
