import assert from 'node:assert/strict';

function valueAt({ since, dueAt }, from, to, time) {
  if (dueAt === null || time >= dueAt) return to;
  return from + ((to - from) * (time - since)) / (dueAt - since);
}

const doorAt = (status, time) => valueAt(status, status.doorFrom, status.doorTo, time);
const boxDropAt = (status, time) => valueAt(status, status.from.boxHeight, status.to.boxHeight, time);

/** Judges by positions and times alone, never by a state's name. Returns the check to make after each turn. */
export function watchMotion(world) {
  const last = new WeakMap();
  const remember = (entity) => last.set(entity, entity.status);
  const boxesOf = (lift) => [...world.compartments.values()].filter(({ info }) => info.lift === lift.info.id);
  world.entities.all().forEach(remember);
  world.events.on('added', remember);
  world.events.on('restarted', remember);
  world.events.on('changed', (lift, at) => {
    const [before, { leg, floor }] = [last.get(lift), lift.status];
    remember(lift);
    if (lift.kind !== 'lift' || before.leg || (!leg && floor === before.floor)) return;
    assert.ok(doorAt(before, at) < 1e-6, `${lift.info.id} left with a door open`);
    // A teleport is for recovery, so a box does not stop it.
    for (const box of leg ? boxesOf(lift) : [])
      assert.ok(boxDropAt(box.status, at) > -1e-6, `${lift.info.id} left with a box out`);
  });
  return () => {
    for (const { info, carrier } of world.compartments.values()) {
      const mayRide = !carrier || [info.owner, 'building'].includes(carrier.info.owner);
      assert.ok(mayRide, `${info.id} rides under another scope's lift`);
    }
    for (const lift of world.lifts.values()) {
      if (!lift.status.leg) continue;
      assert.ok(lift.status.doorTo === 0, `${lift.info.id} travels with a door open`);
      for (const { status } of boxesOf(lift))
        assert.ok(
          status.to.boxHeight === 0 && status.dueAt === null,
          `${lift.info.id} travels with a box out`,
        );
    }
  };
}
