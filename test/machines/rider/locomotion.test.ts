import { describe, expect, test } from 'vitest';
import { heightOf } from '../../../machines/rider/body';
import { NORTH } from '../../support/carrying';
import { near, stepScene } from '../../support/stepScene';

const FIELD = [0, -50, 0];
const SPRINT = { forward: 1, sprint: true, yaw: 0 };
const SLIDE = { ...SPRINT, slide: true };
const speedOf = ({ velocity: [x, y] }) => Math.hypot(x, y);

function running(controls, start = FIELD, blocks = []) {
  const walker = stepScene(start, { level: { ground: 0, blocks } });
  walker.hold(controls, 300);
  return walker;
}

test.each([
  ['walks', { forward: 1 }, 3],
  ['walks diagonally', { forward: 1, right: 1 }, 3],
  ['sprints', SPRINT, 6.5],
  ['aims', { ...SPRINT, aim: true }, 2],
])('a rider who %s keeps to its speed', (_, controls, speed) => {
  expect(speedOf(running(controls).body)).toBeCloseTo(speed);
});

describe('a jump', () => {
  test.each([
    ['hop', {}, 0.48, 0],
    ['short', { forward: 1 }, 0.62, 1.75],
    ['long', SPRINT, 0.83, 4.67],
  ])('of the kind "%s" has its own height and length', (kind, controls, height, length) => {
    const walker = running(controls);
    const [from] = walker.body.position;
    expect(walker.step({ ...controls, jump: true }).jump).toBe(kind);
    const flight = walker.until(({ grounded }) => grounded, controls);
    expect(Math.max(...flight.map(({ position }) => position[2]))).toBeCloseTo(height);
    expect(walker.body.position[0] - from).toBeCloseTo(length);
  });

  test('needs a new press, and a chain of them gains no speed', () => {
    const walker = running({});
    expect(
      walker
        .hold({ jump: true }, 1500)
        .slice(40)
        .every(({ grounded }) => grounded),
    ).toBe(true);
    const chain = Array.from({ length: 300 }, (_, step) =>
      walker.step({ ...SPRINT, jump: step > 20 && step % 2 === 0 }),
    );
    expect(Math.max(...chain.map(speedOf))).toBeCloseTo(8);
  });
});

describe('a slide', () => {
  test('halves the capsule, and ends below the minimum speed', () => {
    const walker = running(SPRINT);
    expect([heightOf(walker.body), heightOf(walker.step(SLIDE))]).toEqual([1.76, 0.88]);
    const speeds = walker.until(({ sliding }) => !sliding, SLIDE).map(speedOf);
    expect(speeds.at(-3)).toBeGreaterThanOrEqual(3.5);
    expect(speeds.at(-2)).toBeLessThan(3.5);
  });

  test('does not start from a walk or in the air', () => {
    expect(running({ forward: 1 }).step({ forward: 1, slide: true }).sliding).toBe(false);
    const walker = running(SPRINT);
    walker.step({ ...SPRINT, jump: true });
    expect(walker.step(SLIDE).sliding).toBe(false);
  });

  test('ends off an edge', () => {
    const walker = running(SPRINT, [0, -50, 2], [{ position: FIELD, size: [6, 6, 2] }]);
    const [last, first] = walker.until(({ grounded }) => !grounded, SLIDE).slice(-2);
    expect([last.sliding, first.sliding]).toEqual([true, false]);
  });

  test('gains speed down a slope and stays on it', () => {
    const walker = running(SPRINT, [-10, -50, 15], [{ position: FIELD, size: [40, 6, 10], slope: -0.5 }]);
    const slide = walker.hold(SLIDE, 1000);
    expect(slide.every(({ sliding, grounded }) => sliding && grounded)).toBe(true);
    expect(speedOf(slide.at(-1))).toBeCloseTo(12, 0);
  });

  test('steers sideways without speeding up', () => {
    const [straight, steered] = [0, 1].map((right) =>
      running(SPRINT)
        .hold({ ...SLIDE, right }, 500)
        .at(-1),
    );
    expect(steered.position[1]).toBeLessThan(straight.position[1] - 0.5);
    expect(speedOf(steered)).toBeCloseTo(speedOf(straight));
  });

  test('passes under a beam that stops a sprint, where the rider can neither stand nor jump', () => {
    const beam = [{ position: [8, -50, 1], size: [10, 6, 1] }];
    expect(running(SPRINT, FIELD, beam).hold(SPRINT, 1000).at(-1).position[0]).toBeCloseTo(2.66);
    const walker = running(SPRINT, FIELD, beam);
    walker.hold(SLIDE, 600);
    const { position } = walker.hold({}, 300).at(-1);
    expect(walker.hold({ jump: true }, 300).at(-1)).toMatchObject({
      sliding: true,
      position: near(position),
    });
  });
});

test('standing, the body turns in place only once the aim is 90° off', () => {
  const walker = running({ yaw: 1.5 });
  expect(walker.body.bodyYaw).toBe(0);
  expect(walker.step({ yaw: 1.6 }).bodyYaw).toBeCloseTo(5 / 60);
  expect(walker.hold({ yaw: 1.6 }, 400).at(-1)).toMatchObject({
    bodyYaw: expect.closeTo(1.6),
    turning: false,
  });
});

test('moving, the body faces its motion and not its aim', () => {
  expect(running({ right: -1, yaw: 0 }).body.bodyYaw).toBeCloseTo(NORTH);
});
