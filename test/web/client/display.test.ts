import { expect, test } from 'vitest';
import { towerWith } from '../../support/carrying';
import { virtualNetwork } from '../../support/virtualNetwork';

function watching(building, delayMs = 0, options = {}) {
  const net = virtualNetwork(building);
  const peer = net.join({ delayMs: () => delayMs, ...options });
  net.clock.advance(4000);
  return { ...net, ...peer, shown: () => peer.client.lifts.get('A') };
}

test('a client lights no button and opens no door until the server says so', () => {
  const { clock, client, cut, shown } = watching(towerWith(), 100, { timelines: false });
  void client.request('A', 2);
  clock.advance(199);
  expect(shown()).toMatchObject({ state: 'idle', requested: [], shownHeight: 0 });
  clock.advance(500);
  cut();
  clock.advance(5000);
  expect(shown()).toMatchObject({ state: 'moving', shownHeight: 7, remainingMs: 0, doorOpenness: 0 });
});

test.each([
  [{}, 2, 2 / Math.E],
  [{}, 2.01, 0],
  [{ displaySnapDistance: 5 }, 5, 5 / Math.E],
  [{ displayEaseRate: 20 }, 2, 2 / Math.E ** 2],
])('under the profile %j, a gap of %d m is down to %d m after 100 ms', (profile, spacing, left) => {
  const { clock, client, command, shown } = watching(towerWith({ floors: { count: 2, spacing } }, profile));
  let isHeard = false;
  client.on('updated', () => (isHeard = true));
  command({ do: 'teleport', lift: 'A', floor: 1 });
  while (!isHeard) clock.advance(1);
  clock.advance(100);
  expect(spacing - shown().shownHeight).toBeCloseTo(left, 1);
});
