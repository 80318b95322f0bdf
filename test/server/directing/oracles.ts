import assert from 'node:assert/strict';
import { opennessAt } from '../../../machines/lift/doorPhase';
import { liftHeight } from '../../../machines/protocol/lift';
import { fitsStops, liftRecordSchema } from '../../../machines/protocol/record';
import { Lift } from '../../../server/engine/world/lift';

const MAX_CHANGES_AT_ONE_INSTANT = 300;
const DROPPING_COMMANDS = ['cancel', 'clear', 'teleport', 'define'];
const DROPPING_SERVICES = ['fire_recall', 'out_of_service'];

export const asStored = (value) => JSON.parse(JSON.stringify(value));

function checkRecord(lift) {
  const record = asStored(lift.record);
  assert.deepEqual(liftRecordSchema.safeParse(record).error?.issues, undefined);
  assert.ok(fitsStops(record, lift.info.floors), 'a restart would throw its record away');
  const restored = new Lift(lift.info, record);
  assert.deepEqual(restored.actor.getSnapshot().value, lift.actor.getSnapshot().value);
  assert.deepEqual(asStored(restored.record), record);
}

function checkMotion(before, { info, status }, at, teleported) {
  const jump = liftHeight(info, status, at) - liftHeight(info, before, at);
  assert.ok(teleported || Math.abs(jump) < 1e-6, `its height jumped by ${jump} m`);
  if (status.leg || teleported) {
    const isShut = opennessAt(before, at) < 1e-6 && (!status.leg || opennessAt(status, at) === 0);
    assert.ok(isShut || info.tuning.doorCloseMs === 0, 'it moved with a door open');
  }
  if (status.leg && !before.leg)
    assert.ok(status.powered && !status.held, 'it left with no power or with its box out');
  assert.ok(status.powered || status.state !== 'moving', 'it moves with no power');
  assert.ok(status.dueAt === null || status.dueAt > at - 1e-6, 'its deadline lies in the past');
}

function checkLamps(before, { status }, verb) {
  if (DROPPING_COMMANDS.includes(verb) || DROPPING_SERVICES.includes(status.service)) return;
  for (const floor of before.requested.filter((lit) => !status.requested.includes(lit))) {
    const isServed = status.floor === floor && (status.doorTo === 1 || status.service === 'firefighter');
    assert.ok(isServed, `floor ${floor} went out unserved`);
  }
}

/** Judges every change of every lift. `run.verb` is the command that is being carried out, if any. */
export function watch(world, run) {
  const last = new Map([...world.lifts.values()].map((lift) => [lift, lift.status]));
  let [instant, changes] = [NaN, 0];
  world.events.on('restarted', (entity) => last.delete(entity));
  world.events.on('changed', (lift, at, teleported) => {
    if (lift.kind !== 'lift') return;
    const before = last.get(lift);
    last.set(lift, lift.status);
    [instant, changes] = [at, at === instant ? changes + 1 : 0];
    const { value } = lift.actor.getSnapshot();
    run.note(`${lift.info.id} at ${at}`, value, lift.record);
    run.reached.add(value.moving ?? value.doors ?? value);
    run.reached.add(lift.status.service ?? 'normal');
    assert.ok(changes < MAX_CHANGES_AT_ONE_INSTANT, 'it loops');
    // Without `before` it was put back or reshaped, and has had no event since.
    if (!before) return;
    checkRecord(lift);
    checkMotion(before, lift, at, teleported);
    checkLamps(before, lift, run.verb);
  });
}
