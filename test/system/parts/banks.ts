import assert from 'node:assert/strict';
import { adoption, FLOORS, SCOPES } from '../site';

const [BANK, BUCKET, CAPACITY] = ['main', 2, 4];
const car = (id, x, more) => ({
  id,
  bank: BANK,
  bucket: BUCKET,
  capacity: CAPACITY,
  floors: { count: FLOORS },
  shaft: { base: [x, 0, 0] },
  ...more,
});
const LIFTS = [
  car('B1', 0, { park: { floor: 0, afterMs: 1500 } }),
  car('B2', 4, { park: { floor: 3, afterMs: 0 } }),
];

const nameOf = ({ floor, direction }) => `${floor} ${direction}`;
const litIn = ({ status }) => (status.hallCalls ?? []).map(nameOf);
const standsOpenFor = ({ status: { leg, doorTo, floor, lantern } }) =>
  !leg && doorTo === 1 && lantern ? nameOf({ floor, direction: lantern }) : null;
const isFree = ({ status }) =>
  status.powered &&
  !status.locked &&
  status.interactionAllowed &&
  status.state !== 'paused' &&
  !status.held &&
  (status.load ?? 0) < CAPACITY;

/** Hall calls, loads and parking, in a bank of two cars and a third that scopes adopt and remove. */
export function banks(run) {
  const { random, note } = run;
  /** Calls that are stored and not answered, those that wait for their write, and each car's last stored load. */
  const [owed, unstored, loads] = [new Set(), new Set(), new Map()];
  let world;
  let wasFailing = false;
  const cars = () => [...world.lifts.values()].filter(({ info }) => info.bank === BANK);

  function see(lift) {
    const call = standsOpenFor(lift);
    if (call && !litIn(lift).includes(call)) {
      if (owed.delete(call))
        note(lift.info.id === 'B3' ? 'adopted car answered' : 'answered hall call', call);
      for (const press of unstored) if (press.call === call) unstored.delete(press);
    }
  }

  function enterCall(call) {
    if (!cars().some((one) => litIn(one).includes(call))) {
      assert.ok(cars().map(standsOpenFor).includes(call), `hall call ${call} was accepted, and not lit`);
      return undefined;
    }
    const press = { call };
    unstored.add(press);
    return () => unstored.delete(press) && owed.add(call);
  }

  return {
    lifts: LIFTS,
    mustHappen: ['ok hall', 'ok load', 'answered hall call', 'parked', 'adopted car answered'],
    act() {
      const peer = random.pick(run.peers);
      const roll = random.below(10);
      const [floor, direction] = [random.below(FLOORS), random.pick(['up', 'down'])];
      if (roll < 7) peer.ask({ do: 'hall', bank: BANK, bucket: BUCKET, floor, direction });
      else if (roll < 9)
        run.host.give(
          'scale',
          { do: 'load', lift: random.pick(LIFTS).id, value: random.pick([0, 0, 2, CAPACITY]) },
          'operator',
        );
      else {
        const definition = {
          ...adoption(0, BUCKET),
          id: 'B3',
          engineEntity: '0xB3',
          position: [8, 0, 0],
          bank: BANK,
        };
        run.host.give(random.pick(SCOPES), { do: 'adopt', definition });
      }
    },
    watch(started, process) {
      world = started;
      world.events.on('changed', (lift) => process.alive && lift.info.bank === BANK && see(lift));
    },
    applied(command) {
      if (command.do === 'hall') return enterCall(nameOf(command));
      return command.do === 'load' ? () => loads.set(command.lift, command.value) : undefined;
    },
    afterTurn() {
      const all = cars();
      const lit = all.flatMap(litIn);
      assert.equal(new Set(lit).size, lit.length, `a hall call is lit in two cars: ${lit}`);
      for (const call of owed) assert.ok(lit.includes(call), `hall call ${call} went out unanswered`);
      // A bank chooses nothing that it cannot store, and looks again in the turn after the store has recovered.
      const isSuspended = world.entities.isStoreFailing || wasFailing;
      wasFailing =
        world.entities.isStoreFailing || (wasFailing && (world.nextDueAt ?? Infinity) <= run.clock.now());
      if (isSuspended) return;
      for (const one of all.filter((each) => litIn(each).length > 0)) {
        assert.ok(
          isFree(one) || !all.some(isFree),
          `${one.info.id} keeps a hall call that a free car could take`,
        );
      }
    },
    release(give) {
      for (const { id } of LIFTS) {
        assert.equal(
          world.lifts.get(id).status.load ?? 0,
          loads.get(id) ?? 0,
          `${id} has not its last stored load`,
        );
        give({ do: 'load', lift: id, value: 0 });
      }
      for (const { info } of cars()) give({ do: 'interaction', lift: info.id, value: true });
    },
    atEnd() {
      assert.deepEqual([...owed, ...cars().flatMap(litIn)], [], 'a hall call was never answered');
      for (const { id, park } of LIFTS) {
        const { floor, doorTo } = world.lifts.get(id).status;
        assert.deepEqual([floor, doorTo], [park.floor, 0], `${id} did not park`);
        note('parked');
      }
    },
  };
}
