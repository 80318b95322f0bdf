import { expect, test } from 'vitest';
import { DISPATCHERS } from '../../../machines/bank/dispatcher';
import { Forecast } from '../../../machines/bank/forecast';
import { randomFrom } from '../../support/random';
import { startServer } from '../../support/server';
import { VirtualClock } from '../../support/virtualClock';
import { BankRig, car, hall, PAIR } from './rig';

test('an estimate from kept rounds is the one that would be made afresh', () => {
  let compared = 0;
  const stale = [];
  for (const seed of [1, 2, 3]) {
    const { below, pick, chance } = randomFrom(seed);
    function dispatcher(question) {
      for (const { lift, estimate } of question.cars) {
        const { info, record } = rig.world.lifts.get(lift.id);
        const [kept, fresh] = [estimate(), new Forecast(info, record).estimate(question.call, question.now)];
        if (JSON.stringify(kept) !== JSON.stringify(fresh)) stale.push({ seed, kept, fresh });
        compared++;
      }
      return DISPATCHERS.eta(question);
    }
    const rig = new BankRig([...PAIR, car('C')], { dispatcher });
    for (let step = 0; step < 150; step++) {
      const lift = pick(['A', 'B', 'C']);
      rig.send(chance(0.5) ? hall(below(9), 'up') : hall(1 + below(9), 'down'));
      rig.send(
        pick([
          { do: 'goto', lift, floor: below(10), travelMs: chance(0.2) ? 3000 : undefined },
          { do: 'cancel', lift, floor: below(10) },
          { do: 'load', lift, value: below(12) },
          { do: 'retune', profile: 'default', values: { cruiseSpeed: 2 + below(4) } },
        ]),
      );
      rig.wait(below(2500));
    }
  }
  expect(stale).toEqual([]);
  expect(compared).toBeGreaterThan(5000);
});

test('an estimate of arrival is when the doors then open', () => {
  const rig = new BankRig([car('A')]).must({ do: 'goto', lift: 'A', floor: 6 }).wait(1000);
  const { info, record } = rig.world.lifts.get('A');
  const { arrivalMs } = new Forecast(info, record).estimate({ floor: 2, direction: 'down' }, rig.now);
  rig.must(hall(2, 'down')).wait(arrivalMs - 1);
  expect([rig.status('A').state, rig.wait(2).status('A').state]).toEqual(['moving', 'opening']);
  expect(rig.status('A').floor).toBe(2);
});

test('a very large bank reviews its calls in parts, and reaches them all', () => {
  const asked = new Map();
  const dispatcher = ({ now, current, cars }) => {
    asked.set(now, (asked.get(now) ?? 0) + 1);
    return current ?? cars[0].lift.id;
  };
  const cars = Array.from({ length: 40 }, (_, id) => car(`${id}`, { floors: { count: 500 } }));
  const rig = new BankRig(cars, { dispatcher });
  for (let floor = 470; floor < 500; floor++) rig.must(hall(floor, 'down'));
  rig.wait(20_000).must({ do: 'lock', lift: '0', value: true });
  expect(rig.status('0').hallCalls).toHaveLength(25);
  expect(rig.wait(2500).status('0').hallCalls).toBeUndefined();
  asked.delete(0);
  expect(Math.max(...asked.values())).toBe(5);
  expect(rig.lit).toHaveLength(30);
});

test('live traffic ends itself when it holds the server up, and not for one slow turn', async () => {
  const virtual = new VirtualClock(0);
  let [slowAnswers, lostMs] = [0, 0];
  const clock = { now: () => virtual.now() + lostMs, after: (ms, callback) => virtual.after(ms, callback) };
  function dispatcher(question) {
    if (slowAnswers-- > 0) lostMs += 400;
    return DISPATCHERS.eta(question);
  }
  const { plainSocket } = await startServer({ building: { lifts: PAIR }, clock, dispatcher });
  const { socket } = await plainSocket();
  const traffic = (request) => socket.emitWithAck('traffic', request);
  await traffic({ do: 'start', demand: { pattern: 'interfloor', rate: 300, seed: 1 } });
  slowAnswers = 1;
  virtual.advance(20_000);
  expect([lostMs, (await traffic({ do: 'status' })).ended]).toEqual([400, null]);
  slowAnswers = 100;
  virtual.advance(20_000);
  expect(await traffic({ do: 'status' })).toMatchObject({
    running: null,
    ended: expect.stringContaining('cannot keep its deadlines'),
  });
});
