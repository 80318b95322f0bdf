import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { liftHeight } from '../../../machines/protocol/lift';
import { virtualNetwork } from '../../support/virtualNetwork';

const FRAME_MS = 1000 / 60;

function watching(delayMs = 0) {
  const net = virtualNetwork();
  const peer = net.join({ delayMs: () => delayMs });
  net.clock.advance(4000);
  const lift = net.world.lifts.get('A');
  return {
    ...net,
    peer,
    shown: () => peer.client.lifts.get('A'),
    trueHeight: () => liftHeight(lift.info, lift.status, net.clock.now()),
    goTo: (floor) => net.command({ do: 'goto', lift: 'A', floor }),
  };
}

function frames({ clock, shown }, ms) {
  return Array.from(
    { length: Math.round(ms / FRAME_MS) },
    () => (clock.advance(FRAME_MS), shown().shownHeight),
  );
}

const largestStep = (heights) =>
  Math.max(...heights.slice(1).map((height, at) => Math.abs(height - heights[at])));

describe('the shown height', () => {
  test.each([0, 50, 125])('has no lag at steady speed with %i ms each way', (delayMs) => {
    const scene = watching(delayMs);
    scene.goTo(9);
    scene.clock.advance(5000);
    expect(scene.shown().speed).toBe(4);
    expect(scene.shown().shownHeight).toBeCloseTo(scene.trueHeight(), 6);
  });

  test('eases back at displayEaseRate when a pause is heard late', () => {
    const scene = watching(100);
    scene.goTo(9);
    scene.clock.advance(4000);
    scene.command({ do: 'pause', lift: 'A' });
    scene.clock.advance(150);
    const gap = () => scene.shown().shownHeight - scene.trueHeight();
    expect(scene.shown().state).toBe('paused');
    expect(gap()).toBeCloseTo(0.6, 3);
    scene.clock.advance(100);
    expect(gap()).toBeCloseTo(0.6 / Math.E, 3);
    expect(scene.shown().shownSpeed).toBeCloseTo(-6 / Math.E, 2);
    scene.clock.advance(1000);
    expect(gap()).toBe(0);
  });

  test('snaps across a gap over displaySnapDistance', () => {
    const scene = watching();
    scene.command({ do: 'teleport', lift: 'A', floor: 1 });
    scene.clock.advance(50);
    expect(scene.shown().shownHeight).toBe(3.5);
  });

  test('never steps much further than the cabin can, and ends exactly on the stop, under jitter', () => {
    const delays = fc.infiniteStream(fc.integer({ min: 20, max: 120 }));
    fc.assert(
      fc.property(delays, fc.integer({ min: 500, max: 3000 }), (delay, retargetAfterMs) => {
        const net = virtualNetwork();
        const { client } = net.join({ delayMs: () => delay.next().value });
        const scene = { clock: net.clock, shown: () => client.lifts.get('A') };
        net.clock.advance(500);
        net.command({ do: 'goto', lift: 'A', floor: 9 });
        const before = frames(scene, retargetAfterMs);
        net.command({ do: 'goto', lift: 'A', floor: 5 });
        const heights = [...before, ...frames(scene, 7000 - retargetAfterMs)];
        expect(largestStep(heights)).toBeLessThan((4 * 1.06 * FRAME_MS) / 1000);
        expect(heights.at(-1)).toBe(17.5);
      }),
      { numRuns: 20 },
    );
  });
});

describe('a late joiner', () => {
  function joinAfter(ms, ...commands) {
    const net = virtualNetwork();
    net.command({ do: 'goto', lift: 'A', floor: 2 });
    net.clock.advance(ms);
    commands.forEach(net.command);
    const { client } = net.join();
    net.clock.advance(0);
    return { clock: net.clock, shown: () => client.lifts.get('A') };
  }

  test('starts at the right point of the leg, and counts down between messages', () => {
    const { clock, shown } = joinAfter(1990);
    // Braking, with t = 1.400625 s to go: the distance left is 4 m × ((t + 0.0625) / 2)².
    expect(shown().shownHeight).toBeCloseTo(7 - 2.140735, 5);
    expect(shown().remainingMs).toBeCloseTo(1400.625, 3);
    const { revision } = shown();
    clock.advance(400);
    expect(shown()).toMatchObject({ revision, remainingMs: expect.closeTo(1000.625, 3) });
  });

  test.each([
    [250, 'opening', 0.25],
    [2000, 'open', 1],
    [4900, 'closing', 0.1],
    [5500, 'idle', 0],
  ])('sees the door as it is %i ms after the arrival', (ms, state, openness) => {
    const { shown } = joinAfter(3390.625 + ms);
    expect(shown()).toMatchObject({ state, doorOpenness: expect.closeTo(openness, 6) });
    expect(shown().openSides).toEqual(openness ? ['front'] : []);
  });

  test('sees a paused lift stay paused', () => {
    const { clock, shown } = joinAfter(1000, { do: 'pause', lift: 'A' });
    const { shownHeight, remainingMs } = shown();
    clock.advance(60_000);
    expect(shown()).toMatchObject({ phase: 'paused', shownHeight, remainingMs });
    expect(remainingMs).toBeCloseTo(2390.625, 3);
  });
});

describe('the estimate of server time', () => {
  test.each([-3_600_000, -400, -100, 100, 400, 3_600_000])(
    'recovers at a heartbeat from a slip of %i ms',
    (slip) => {
      const scene = watching(20);
      scene.peer.skew += slip;
      scene.clock.advance(15_000);
      expect(scene.peer.client.now()).toBeCloseTo(scene.clock.now(), 3);
    },
  );

  test('never runs backwards while it works off a small error', () => {
    const scene = watching(20);
    scene.peer.skew += 200;
    const times = Array.from({ length: 1500 }, () => (scene.clock.advance(10), scene.peer.client.now()));
    expect(Math.min(...times.slice(1).map((time, at) => time - times[at]))).toBeCloseTo(9.5, 3);
  });
});
