import assert from 'node:assert/strict';

const OUTWARD = ['lowering', 'doorOpening', 'open'];
const isOpenAt = ({ status }, floor) => !status.leg && status.floor === floor && status.doorTo === 1;

/** Keeps its own books of what was applied, stored and answered, and of what each press and toggle must lead to. */
export class Ledger {
  /** Entries that take effect at the next write, or never. */
  unstored = [];
  applied = new Set();
  presses = new Set();
  /** Boxes that have been toggled an odd number of times. */
  boxesOut = new Set();

  /** The owner and carrier that each id was last stored with. */
  holders = new Map();

  constructor(note, parts) {
    Object.assign(this, { note, parts });
  }

  watch(authority, players, process) {
    const { world } = authority;
    const [request, execute] = [authority.request.bind(authority), world.execute.bind(world)];
    let [key, bucket] = [null, undefined];
    authority.request = (who, message, ...rest) => {
      key = `${who.id} ${message.id}`;
      if (this.applied.has(key))
        this.note(`retry of an applied ${message.command.do === 'toggle' ? 'toggle' : 'request'}`);
      request(who, message, ...rest);
    };
    world.execute = (who, command, now) => {
      world.advance(now);
      const subject = world.lifts.get(command.lift) ?? world.compartments.get(command.compartment);
      bucket = command.do === 'hall' ? command.bucket : subject?.info.bucket;
      const result = execute(who, command, now);
      this.note(result.ok ? `ok ${command.do}` : 'refusal', key, command, result.reason);
      if (result.ok && who.role === 'player')
        assert.equal(bucket, players.get(who.id).bucket, `${key} reached into another bucket`);
      assert.ok(!result.ok || who.role !== 'viewer', `the viewer's ${key} was applied`);
      bucket = undefined;
      if (result.ok && process.alive) this.enter(key, command, subject);
      return result;
    };
    world.events.on('changed', (entity) => {
      assert.equal(entity.info.bucket, bucket ?? entity.info.bucket, `${key} changed another bucket`);
    });
    world.events.on('removed', ({ kind, info: { id } }, reason) => {
      if (reason === 'not_stored' || !process.alive) return;
      this.unstored.push({ effect: () => this.forget(kind, id) });
    });
    // What lay stored since a restart is replaced when another owner or carrier takes its id.
    world.events.on('added', ({ kind, info: { id, owner, lift } }) => {
      const effect = () => {
        if (this.holders.get(id) !== `${owner} ${lift}`) this.forget(kind, id);
        this.holders.set(id, `${owner} ${lift}`);
      };
      if (owner !== 'building' && process.alive) this.unstored.push({ effect });
    });
  }

  enter(key, command, subject) {
    const { do: verb, lift, floor, compartment } = command;
    const effects = this.parts.map((part) => part.applied?.(command, subject));
    const isPress = verb === 'call' || verb === 'goto';
    const press = isPress && !isOpenAt(subject, floor) ? { key, lift, floor, served: false } : null;
    // Doors that take no time have opened and shut already.
    if (
      press &&
      subject.info.tuning.doorOpenMs === 0 &&
      !subject.status.leg &&
      subject.status.floor === floor
    )
      press.served = true;
    const effect = () => {
      assert.ok(!this.applied.has(key), `${key} was applied twice`);
      this.applied.add(key);
      for (const other of effects) other?.();
      if (press && !press.served) this.presses.add(press);
      if (verb === 'cancel' || verb === 'teleport') this.waive(lift, verb === 'cancel' ? floor : undefined);
      if (verb === 'toggle' && !this.boxesOut.delete(compartment)) this.boxesOut.add(compartment);
    };
    this.unstored.push({ press, effect });
  }

  /** Called at each change of a lift, those of the catching up after a restart included. */
  see(lift) {
    for (const press of [...this.presses, ...this.unstored.flatMap(({ press }) => press ?? [])]) {
      if (press.lift !== lift.info.id || !isOpenAt(lift, press.floor)) continue;
      press.served = true;
      this.presses.delete(press);
      this.note('served press', press.key);
    }
  }

  forget(kind, id) {
    if (kind === 'lift') this.waive(id);
    else this.boxesOut.delete(id);
  }

  waive(lift, floor) {
    for (const press of this.presses)
      if (press.lift === lift && press.floor === (floor ?? press.floor)) this.presses.delete(press);
  }

  stored() {
    for (const { effect } of this.unstored.splice(0)) effect();
  }

  loseUnstored() {
    return this.unstored.splice(0).length;
  }

  answered(key, result) {
    if (result.ok) assert.ok(this.applied.has(key), `${key} was answered ok, and is not stored`);
    else if (result.reason !== 'unavailable')
      assert.ok(!this.applied.has(key), `${key} was applied, and answered ${result.reason}`);
  }

  checkToggles(world) {
    for (const [id, { status }] of world.compartments)
      assert.equal(OUTWARD.includes(status.state), this.boxesOut.has(id), `${id} does not match its toggles`);
  }

  checkServed(world) {
    const unserved = [...this.presses].filter(({ lift }) => world.lifts.has(lift));
    assert.deepEqual(unserved, [], 'a press that was accepted was never served');
  }
}
