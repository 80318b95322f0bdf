import { expect, test } from 'vitest';
import { distance } from '../../../machines/math';
import { goto, NORTH, towerWith } from '../../support/carrying';
import { seeded } from '../../support/rideScene';
import { near, stepScene } from '../../support/stepScene';

/** The sensor's inner face is 0.43 m inside the threshold, which is 1.2 m from the middle. */
const INNER_FACE = 0.77;

/** Stands at `position` with the doors open. */
function atOpenDoors(position, lift = {}, profile = {}) {
  const walker = stepScene([0, -30, 0], { building: towerWith(lift, profile) });
  walker.command({ do: 'call', lift: 'A', floor: 0 });
  walker.until(() => walker.status().state === 'open');
  walker.body = { ...walker.body, position };
  return walker;
}

test.each([
  [1.5, 0.4],
  [2.3, 0.15],
])('closing doors push at %f m/s to exactly %f m past the sensor', (doorPushSpeed, doorPushClearance) => {
  const walker = atOpenDoors([0.2, -1.5, 0], {}, { doorPushSpeed, doorPushClearance });
  walker.until(({ pushedAt }) => pushedAt);
  const ys = walker.until(({ pushedAt }) => !pushedAt).map(({ position }) => position[1]);
  const strides = ys.slice(1).map((y, index) => y - ys[index]);
  expect(strides.pop()).toBeLessThanOrEqual(doorPushSpeed / 60 + 1e-9);
  expect(strides).toEqual(near(strides.map(() => doorPushSpeed / 60)));
  expect(walker.hold({}, 1000).at(-1)).toMatchObject({
    lift: 'A',
    position: near([0.2, doorPushClearance - INNER_FACE, 0]),
  });
});

test.each([30, 90, 200])('a cabin turned by %i° turns the push', (yaw) => {
  const out = (metres) => [
    metres * Math.sin((yaw * Math.PI) / 180),
    -metres * Math.cos((yaw * Math.PI) / 180),
    0,
  ];
  const walker = atOpenDoors(out(1.5), { cabin: { yaw } });
  expect(walker.hold({}, 4500).at(-1)).toMatchObject({ lift: 'A', position: near(out(INNER_FACE - 0.4)) });
});

test.each([-1.7, -0.7])('a rider outside the sensor, at y = %f, is not pushed', (y) => {
  expect(atOpenDoors([0, y, 0]).hold({}, 4500).at(-1).position).toEqual(near([0, y, 0]));
});

test('doors that open again stop pushing', () => {
  const walker = atOpenDoors([0, -1.5, 0]);
  walker.until(({ pushedAt }) => pushedAt);
  const { position } = walker.hold({}, 300).at(-1);
  walker.command({ do: 'call', lift: 'A', floor: 0 });
  expect(walker.hold({}, 1000).at(-1)).toMatchObject({ pushedAt: null, position: near(position) });
});

test('a rider who is pushed in mid-jump still comes down', () => {
  const walker = atOpenDoors([0, -1.5, 0], {}, { doorDwellMs: 150 });
  expect(walker.hold({ jump: true }, 500).at(-1)).toMatchObject({ pushedAt: 'front', grounded: true });
});

test.each([-1.1, -1.22, -1.28, -1.6].flatMap((y) => ['goto', 'teleport'].map((verb) => [verb, y])))(
  'doors that shut in 0 ms for a %s take a rider at y = %f along, inside the cabin',
  (verb, y) => {
    const walker = atOpenDoors([0, y, 0], {}, { doorCloseMs: 0, doorDwellMs: 200 });
    walker.step();
    walker.command({ do: verb, lift: 'A', floor: 1 });
    walker.step();
    walker.until(() => walker.feet()[2] > 0);
    expect(walker.body.lift).toBe('A');
    expect(walker.body.position[1]).toBeGreaterThanOrEqual(-0.761);
  },
);

test('a rider who reaches doors too narrow to pass stays outside', () => {
  const walker = atOpenDoors([0, -1.7, 0]);
  walker.until(() => walker.status().state === 'closing');
  walker.hold({}, 650);
  expect(walker.hold({ forward: 1, yaw: NORTH }, 1000).at(-1)).toMatchObject({
    lift: null,
    position: [expect.any(Number), ...near([-1.64, 0])],
  });
});

test.each([0, NORTH, Math.PI, -NORTH])(
  'walls and shut doors hold a rider who sprints along yaw %f',
  (yaw) => {
    const { position } = stepScene([0, 0, 0], { lift: 'A' })
      .hold({ forward: 1, sprint: true, yaw }, 1000)
      .at(-1);
    expect(distance(position, [0, 0, 0])).toBeCloseTo(0.76);
  },
);

test('a landing door stays locked while the cabin is open at another floor', () => {
  const walker = stepScene([0, -3, 3.5]);
  walker.command({ do: 'call', lift: 'A', floor: 0 });
  expect(walker.hold({ forward: 1, sprint: true, yaw: NORTH }, 2500).at(-1).position).toEqual(
    near([0, -1.64, 3.5]),
  );
});

test('a cabin that stops a little below the ground still takes its rider', () => {
  const walker = atOpenDoors([0, -2, 0], { shaft: { base: [0, 0, -0.1] } });
  expect(walker.hold({ forward: 1, yaw: NORTH }, 1000).at(-1)).toMatchObject({ lift: 'A', grounded: true });
});

test.each([0, 10, 60, 300, 1000])(
  'with doors that shut in %i ms, no random walk ends in an empty shaft or outside a moving cabin',
  (doorCloseMs) => {
    const random = seeded(987_654 + doorCloseMs);
    const building = towerWith({}, { doorCloseMs, doorOpenMs: 200, doorDwellMs: 700 });
    const walker = stepScene([0, -3, 0], { building });
    const [faults, seen] = [[], { boarded: 0, left: 0, pushed: 0 }];
    for (let turn = 0; turn < 700; turn++) {
      const [x, y, z] = walker.feet();
      if (random() < 0.2) goto(walker, random() < 0.6 ? Math.round(z / 3.5) : Math.floor(random() * 3), 300);
      // It is drawn to the threshold, where the trouble is.
      const yaw = Math.atan2(-1.25 - y, -x) + (random() - 0.5) * 2.5;
      const controls = {
        yaw,
        forward: random() < 0.8 ? 1 : 0,
        sprint: random() < 0.5,
        jump: random() < 0.15,
        slide: random() < 0.3,
      };
      for (let step = 0; step < 12; step++) {
        const [before, body] = [walker.body, walker.step(controls)];
        const fromMiddle = Math.max(Math.abs(body.position[0]), Math.abs(body.position[1]));
        const isLost = body.lift === null ? fromMiddle < 1.2 : walker.status().leg && fromMiddle > 0.761;
        if (isLost || body.position[2] < 0) faults.push({ turn, before, body });
        if (before.lift !== body.lift) seen[body.lift ? 'boarded' : 'left']++;
        if (body.pushedAt && !before.pushedAt) seen.pushed++;
      }
    }
    expect(faults.slice(0, 1)).toEqual([]);
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(3);
  },
);
