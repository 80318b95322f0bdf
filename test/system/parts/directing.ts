import assert from 'node:assert/strict';
import { FLOORS } from '../site';

const [LIFT, RECALL_FLOOR] = ['S', 1];
const SERVICES = ['normal', 'normal', 'independent', 'firefighter', 'out_of_service'];

/** Stops, diversions, door holds and services on a lift of its own, and the riders' sensors on the others. */
export function directing(run) {
  const { random, note } = run;
  /** The alarm and the door's sensor, as they were last stored. */
  const stored = { alarm: false, obstruct: false };
  let world;

  function command() {
    const [lift, floor, value] = [LIFT, random.below(FLOORS), random.chance(0.4)];
    return random.pick([
      { do: 'divert', lift, floor },
      { do: 'divert', lift, floor, travelMs: random.between(100, 3000) },
      { do: 'goto', lift, floor },
      { do: 'stop', lift },
      { do: random.pick(['resume', 'clear', 'closeDoors']), lift },
      { do: random.pick(['holdDoors', 'obstruct']), lift, value },
      { do: 'lockFloor', lift, floor, value },
      { do: 'alarm', lift, value },
      { do: 'service', lift, value: random.pick(SERVICES) },
      { do: 'reserve', lift, holder: 'npc', leaseMs: random.between(100, 4000) },
      {
        do: 'retune',
        profile: 'default',
        values: { doorSensor: !value, holdOnOverload: !value, doorNudgeMs: 900 },
      },
    ]);
  }

  return {
    lifts: [{ id: LIFT, floors: { count: FLOORS }, recallFloor: RECALL_FLOOR, shaft: { base: [0, 40, 0] } }],
    mustHappen: ['ok stop', 'ok divert', 'ok holdDoors', 'ok reserve', 'recalled', 'rider sensed'],
    act: () => random.pick(run.peers.filter(({ identity }) => identity.role === 'operator')).ask(command()),
    watch(started, process) {
      world = started;
      world.events.on('changed', (lift) => process.alive && lift.record?.sensed && note('rider sensed'));
    },
    applied({ do: verb, lift, value }) {
      if (lift !== LIFT) return undefined;
      return () => {
        if (verb in stored) stored[verb] = value;
        // These drop floors, or end a service that reaches them without opening.
        if (verb === 'clear' || verb === 'service' || (verb === 'alarm' && value)) run.ledger.waive(LIFT);
      };
    },
    afterTurn() {
      const { service, state, floor, restrictions } = world.lifts.get(LIFT).status;
      if (service === 'fire_recall' && state === 'open' && restrictions.includes('waitsOpen')) {
        assert.equal(floor, RECALL_FLOOR, 'a recall ended at another floor');
        note('recalled');
      }
    },
    release(give) {
      const { status, charts } = world.lifts.get(LIFT);
      const alarm = (charts?.serviceChart.snapshot.context.alarmFloor ?? null) !== null;
      assert.deepEqual({ alarm, obstruct: status.obstructed ?? false }, stored, `${LIFT} is not as stored`);
      assert.notEqual(status.service, 'reserved', 'a lease outlived its time');
      for (const verb of ['alarm', 'holdDoors', 'obstruct']) give({ do: verb, lift: LIFT, value: false });
      if (status.service) give({ do: 'service', lift: LIFT, value: 'normal' });
    },
    atEnd() {
      const { status, charts } = world.lifts.get(LIFT);
      assert.deepEqual(
        [status.state, status.requested, charts],
        ['idle', [], null],
        `${LIFT} never came to rest`,
      );
      for (const { info, record } of world.lifts.values())
        assert.equal(record.sensed, undefined, `${info.id} senses a rider who has gone`);
    },
  };
}
