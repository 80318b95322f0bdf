import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { differences } from './harness/endState.mjs';
import { mean, percentile } from './harness/statistics.mjs';
import { buildingOf, liftsInSight, playersOf, Presses, STANDARD } from './harness/workload.mjs';
import replication from './parts/replication.mjs';
import { growthPercent } from './parts/soak.mjs';
import { isMet } from './report/figures.mjs';
import { fillPage } from './report/page.mjs';
import { plot } from './report/plot.mjs';

describe('the end-state check', () => {
  const lift = {
    id: 'A',
    state: 'moving',
    activeFloor: 0,
    targetFloor: 3,
    requested: [3, 5],
    height: 4.2,
    doorOpenness: 0,
  };
  const check = (...lifts) =>
    differences([lift, { ...lift, id: 'B' }], [{ token: 'p', shouldSee: ['A'], lifts }]);

  test('passes a client that only rounds', () => {
    expect(check({ ...lift, height: 4.205, doorOpenness: 1 / 255 })).toEqual([]);
  });

  test.each([
    ['state', 'idle'],
    ['activeFloor', 1],
    ['targetFloor', null],
    ['requested', [3]],
    ['height', 4.22],
    ['height', NaN],
    ['height', undefined],
    ['doorOpenness', 0.02],
  ])('fails a client whose %s is %s', (name, value) => {
    expect(check({ ...lift, [name]: value })).toEqual([expect.stringContaining(`p has A with ${name}`)]);
  });

  test('fails a client that lacks a lift, or has one too many', () => {
    expect(check()).toEqual(['p lacks A']);
    expect(check(lift, { ...lift, id: 'B' })).toEqual(['p has B, which is out of its sight']);
  });
});

describe('the standard load', () => {
  test('shows a player about 40 lifts', () => {
    const building = buildingOf(STANDARD.lifts);
    const seen = playersOf(STANDARD).map(({ position }) => liftsInSight(building, position).length);
    expect(Math.abs(mean(seen) - 40)).toBeLessThan(2);
  });

  test('presses each busy lift once in 8 s, in the same way however time is cut up', () => {
    function pressesBy(instants) {
      const [presses, given] = [new Presses(100, 40, 0), []];
      for (const now of instants) presses.until(now, (lift, floor) => given.push({ lift, floor }));
      return given;
    }
    const atOnce = pressesBy([7999]);
    expect(atOnce).toHaveLength(40);
    expect(new Set(atOnce.map(({ lift }) => lift)).size).toBe(40);
    expect(pressesBy([10, 3000, 3001, 7999])).toEqual(atOnce);
  });
});

describe('the figures', () => {
  test('a percentile goes by rank, and needs values', () => {
    const values = Array.from({ length: 200 }, (_, n) => 200 - n);
    expect([50, 99, 100].map((rank) => percentile(values, rank))).toEqual([100, 198, 200]);
    expect(() => percentile([], 50)).toThrow('Nothing was measured');
  });

  test('a target is met at its bound, and never by a broken figure', () => {
    expect([6, 6.01, NaN].map((value) => isMet({ value, atMost: 6 }))).toEqual([true, false, false]);
    expect([3, 2.99, Infinity].map((value) => isMet({ value, atLeast: 3 }))).toEqual([true, false, false]);
  });

  test('the comparison is met only where we are far enough ahead', () => {
    const figures = replication.figures({
      hoistway: { cpuMsPerS: 100, bytesPerClientS: 300, clientsCpuMsPerS: 100 },
      colyseusHeights: { cpuMsPerS: 290, bytesPerClientS: 6000 },
      colyseusPlans: { cpuMsPerS: 125, bytesPerClientS: 449, clientsCpuMsPerS: 99 },
    });
    expect(figures.map(isMet)).toEqual([true, false, false, true, false]);
  });

  test('the soak sees a leak, and overlooks caches that fill at the start', () => {
    const growth = (bytesAt) =>
      growthPercent(
        Array.from({ length: 61 }, (_, n) => ({ atS: 10 * n, bytes: bytesAt(10 * n) })),
        'bytes',
      );
    expect(growth((atS) => 1000 + Math.min(atS, 60))).toBe(0);
    expect(growth((atS) => 640 + atS)).toBeCloseTo(48);
  });
});

describe('the page', () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  const saved = JSON.parse(read('results.json'));

  test('shows the saved figures', () => {
    const unpadded = (text) => text.replace(/([ -])\1+/g, '$1');
    const page = read('../../docs/performance.md');
    expect(unpadded(fillPage(page, saved))).toBe(unpadded(page));
    expect(plot(saved)).toBe(read('../../docs/images/performance.svg'));
  });

  test('must have a block for each saved part', () => {
    expect(() => fillPage('# Performance', { heap: {} })).toThrow('<!-- bench:heap -->');
  });
});
