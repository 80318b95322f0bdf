import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { compartmentSnapshot } from '../../machines/protocol/compartment';
import { liftSnapshot } from '../../machines/protocol/lift';
import { World } from '../../server/engine/world/world';

/** Drives lift `A` and compartment `box` of a real world on virtual time. Steps chain. */
class Rig {
  now = 0;

  constructor(readonly world) {}

  get view() {
    const { info, status } = this.world.lifts.get('A');
    return liftSnapshot(info, status, this.now);
  }

  get box() {
    const { info, status } = this.world.compartments.get('box');
    return compartmentSnapshot(info, status, this.now);
  }

  get dueAt() {
    return this.world.nextDueAt ?? Infinity;
  }

  /** Returns `ok`, or the reason for the refusal. */
  send(action, fields = {}, role = 'operator') {
    const subject = ['toggle', 'speed'].includes(action) ? { compartment: 'box' } : { lift: 'A' };
    if (role === 'player')
      this.world.players.set(role, { position: this.view.cabinPosition, bucket: 0, alive: true });
    const result = this.world.execute({ id: role, role }, { do: action, ...subject, ...fields }, this.now);
    return result.ok ? 'ok' : result.reason;
  }

  /** Sends a command that has to be accepted. */
  must(action, fields = {}) {
    const answer = this.send(action, fields);
    if (answer !== 'ok') throw new Error(`${action} ${JSON.stringify(fields)} was refused: ${answer}`);
    return this;
  }

  press(...floors) {
    for (const floor of floors) this.must('goto', { floor });
    return this;
  }

  toggle() {
    return this.must('toggle');
  }

  advanceTo(instant) {
    this.now = instant;
    this.world.advance(instant);
    return this;
  }

  wait(ms) {
    return this.advanceTo(this.now + ms);
  }

  /** Goes from deadline to deadline until the lift is in this state. */
  until(state) {
    while (this.view.state !== state) {
      if (this.dueAt === Infinity)
        throw new Error(`The lift rests in ${this.view.state}, short of ${state}.`);
      this.advanceTo(this.dueAt);
    }
    return this;
  }

  /** Serves every lit floor, and returns them in the order of arrival. */
  stops() {
    const floors = [];
    while (this.view.requested.length > 0)
      floors.push(this.until('moving').until('opening').view.activeFloor);
    return floors;
  }
}

/** Floors 0 to 9, 3.5 m apart, unless the fields say otherwise. Given `box`, the lift carries one. */
export function oneLift({ profile = {}, box = null, ...lift } = {}) {
  const { building } = resolveBuilding({
    profiles: { default: profile },
    lifts: [{ id: 'A', floors: { count: 10, spacing: 3.5 }, ...lift }],
    compartments: box ? [{ id: 'box', ...(box.position ? {} : { lift: 'A' }), ...box }] : [],
  });
  return new Rig(World.of(building, 0));
}
