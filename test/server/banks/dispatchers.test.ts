import { expect, test } from 'vitest';
import { opennessAt } from '../../../machines/lift/doorPhase';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { playScenario } from '../../../server/simulation/playScenario';
import { randomFrom } from '../../support/random';
import { BankRig, car, hall, PAIR } from './rig';

const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);

test("a host's dispatcher chooses the car", () => {
  const rig = new BankRig(PAIR, { dispatcher: () => 'B' }).must(hall(1, 'up'));
  expect([rig.settle(), rig.warnings]).toEqual([['B 1 up'], []]);
});

test.each([
  ['throws', ({ missing }) => missing.id],
  ['names no car', () => 'Z'],
  ['returns a car in place of its id', ({ cars }) => cars[0]],
  ['is async', () => Promise.resolve('B')],
  ['rejects', () => Promise.reject(new Error('late'))],
  ['spoils its question', ({ cars }) => cars.forEach((one) => (one.lift = null))],
])('a dispatcher that %s falls back, with one warning', (_, dispatcher) => {
  const rig = new BankRig(PAIR, { dispatcher }).must(hall(1, 'up'), hall(7, 'down'));
  expect(rig.settle()).toEqual(['A 1 up', 'B 7 down']);
  expect(rig.warnings).toEqual([expect.stringContaining('bank "main"')]);
});

const HOSTILE = {
  'never keeps a car': ({ cars, current }) => cars.find(({ lift }) => lift.id !== current).lift.id,
  'takes the furthest': ({ cars }) => cars.toSorted((a, b) => b.distance - a.distance)[0].lift.id,
};

const HOLDS = [
  [
    { do: 'power', value: false },
    { do: 'power', value: true },
  ],
  [
    { do: 'lock', value: true },
    { do: 'lock', value: false },
  ],
  [
    { do: 'load', value: 13 },
    { do: 'load', value: 0 },
  ],
  [{ do: 'pause' }, { do: 'resume' }],
];

/** A minute in which a call may change cars, and two round trips of ten stops, at 8 s a stop. */
const BOUND_MS = 60_000 + 2 * 10 * 8000;

test.each(Object.keys(HOSTILE))(
  'under a dispatcher that %s, every call is answered in time, behind shut doors',
  (name) => {
    let answered = 0;
    for (const seed of SEEDS.slice(0, 4)) {
      const { below, pick, chance } = randomFrom(seed);
      const ids = ['A', 'B', 'C'];
      const cars = ids.map((id) => car(id, { floors: { count: 6 }, park: { floor: 0 } }));
      const rig = new BankRig(cars, { dispatcher: HOSTILE[name] });
      const [waiting, before, faults] = [new Map(), new Map(), []];
      rig.world.events.on('changed', ({ info: { id }, status }, at) => {
        // A call made while these doors were opening may have gone to another car, and is then still lit.
        const shown = `${status.floor} ${status.lantern}`;
        if (status.state === 'opening' && !rig.lit.some((call) => call.endsWith(shown)))
          answered += Number(waiting.delete(shown));
        const doors = [status, before.get(id) ?? status].map((one) => opennessAt(one, at));
        if (status.leg && doors.some((openness) => openness > 1e-9)) faults.push(`${id} moved open at ${at}`);
        before.set(id, status);
      });
      function press() {
        const [floor, direction] = chance(0.5) ? [below(5), 'up'] : [1 + below(5), 'down'];
        const key = `${floor} ${direction}`;
        const isNew = !waiting.has(key);
        if (isNew) waiting.set(key, rig.now);
        if (!rig.send(hall(floor, direction)).ok && isNew) waiting.delete(key);
        rig.send({ do: chance(0.05) ? 'teleport' : 'goto', lift: pick(ids), floor: below(6) });
        rig.wait(below(6000));
        expect(rig.lit.map((call) => call.slice(2)).sort(), `seed ${seed}`).toEqual(
          [...waiting.keys()].sort(),
        );
      }
      while (rig.now < 120_000) {
        rig.send({ ...pick(pick(HOLDS)), lift: pick(ids) });
        press();
      }
      for (const lift of ids) for (const [, release] of HOLDS) rig.send({ ...release, lift });
      const freedAt = rig.now;
      while (rig.now < freedAt + 1.5 * BOUND_MS) {
        press();
        for (const [key, since] of waiting)
          if (rig.now - Math.max(since, freedAt) > BOUND_MS) faults.push(`${key} has waited since ${since}`);
      }
      rig.settle();
      expect([faults, [...waiting], rig.world.nextDueAt], `seed ${seed}`).toEqual([[], [], null]);
    }
    expect(answered).toBeGreaterThan(200);
  },
);

test('plain presses give the same trace in a bank as outside one, and hall calls leave other lifts alone', () => {
  const trace = (lifts, steps) => [
    ...playScenario({ building: resolveBuilding({ lifts }).building, steps, until: null }),
  ];
  const alone = (id) => car(id, { bank: undefined });
  for (const seed of SEEDS) {
    const { below, pick } = randomFrom(seed);
    const step = (command) => ({ at: below(60_000), as: 'operator', command });
    const steps = Array.from({ length: 40 }, () => {
      const press = { do: pick(['call', 'goto', 'goto', 'cancel', 'teleport']), floor: below(10) };
      return step({ ...pick([press, press, press, pick(pick(HOLDS))]), lift: pick(['A', 'B']) });
    });
    const plain = trace([alone('A'), alone('B')], steps);
    expect(plain.length).toBeGreaterThan(10);
    expect(trace([car('A'), car('B')], steps)).toEqual(plain);
    const calls = Array.from({ length: 8 }, () => step(hall(below(9), 'up')));
    const ofA = (lines) => lines.filter(({ lift }) => lift === 'A');
    expect(ofA(trace([alone('A'), car('B')], [...steps, ...calls]))).toEqual(ofA(plain));
  }
});
