import { expect, test } from 'vitest';
import { Crowd } from '../../../server/engine/traffic/crowd';
import { BankRig, car } from './rig';

const LOW_CAR = car('B', { floors: { count: 3, spacing: 3.5 }, shaft: { base: [4, 0, 0] } });

/** Two people ride up in A, and a third comes to floor 1 later. */
function underWay(lifts = [car('A')]) {
  const rig = new BankRig(lifts);
  const people = [
    { arrivesAt: 0, from: 0, to: 8 },
    { arrivesAt: 0, from: 0, to: 9 },
    { arrivesAt: 30_000, from: 1, to: 5 },
  ];
  const delivered = [];
  const crowd = new Crowd(rig.world, rig.world.banks.get('main', 0), people.values(), 500, ({ to }) =>
    delivered.push(to),
  );
  while (rig.status('A').state !== 'moving') rig.wait(100);
  expect(rig.wait(2000).status('A').load).toBe(2);
  return { rig, crowd, delivered };
}

function expectRestThenService({ rig, crowd, delivered }, ...ending) {
  const { revision } = rig.wait(120_000).status('A');
  expect(rig.wait(120_000).status('A')).toMatchObject({ revision, requested: [] });
  expect(rig.status('A').load).toBeUndefined();
  rig.must(...ending).settle();
  expect([delivered.toSorted(), crowd.isDone]).toEqual([[5, 8, 9], true]);
}

test.each([
  ['hall buttons', [car('A')]],
  ['calls of their own car', [car('A'), LOW_CAR]],
])('people who use %s get out of a recalled car, stay out, and are served afterwards', (_, lifts) => {
  const scene = underWay(lifts);
  scene.rig.must({ do: 'alarm', bank: 'main', value: true, floor: 1 }).wait(60_000);
  expect([scene.crowd.waiting.get(1).length, scene.delivered]).toEqual([3, []]);
  expectRestThenService(scene, { do: 'alarm', bank: 'main', value: false });
});

test.each([
  [{ do: 'service', value: 'independent' }, [8, 9]],
  [{ do: 'reserve', holder: 'npc', leaseMs: 3_600_000 }, [8, 9]],
  [{ do: 'service', value: 'out_of_service' }, [8]],
])('after %j, people aboard reach %j, and nobody calls the car or boards it', (command, reached) => {
  const scene = underWay([car('A'), LOW_CAR]);
  scene.rig.must({ ...command, lift: 'A' }).wait(60_000);
  expect(scene.delivered).toEqual(reached);
  expectRestThenService(scene, { do: 'service', lift: 'A', value: 'normal' });
});
