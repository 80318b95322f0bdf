import { expect, onTestFinished, test, vi } from 'vitest';
import { effectScope, nextTick, ref, shallowRef } from 'vue';
import { useClient } from '../../../web/vue/useClient';
import { useCompartment, useLift, useLifts } from '../../../web/vue/useLifts';
import { startServer, TOKEN, TOWER } from '../../support/server';

const building = { ...TOWER, lifts: [...TOWER.lifts, { ...TOWER.lifts[0], id: 'B', initialFloor: 2 }] };

async function mounted() {
  const { server, clock, join } = await startServer({ building });
  const frames = new Set();
  vi.stubGlobal('requestAnimationFrame', (callback) => (frames.add(callback), callback));
  vi.stubGlobal('cancelAnimationFrame', (callback) => frames.delete(callback));
  const scope = effectScope();
  onTestFinished(() => {
    scope.stop();
    vi.unstubAllGlobals();
  });
  function frameAfter(ms) {
    clock.advance(ms);
    for (const callback of [...frames]) if (frames.delete(callback)) callback();
  }
  return { server, clock, client: await join(TOKEN), scope, frames, frameAfter };
}

test('a lift is renewed each frame while it moves, and never by another lift', async () => {
  const { client, scope, frameAfter } = await mounted();
  const [a, b] = scope.run(() => [useLift(client, 'A'), useLift(client, 'B')]);
  const resting = b.value;
  await client.command({ do: 'goto', lift: 'A', floor: 3, travelMs: 5000 });
  const remaining = [1000, 500].map((ms) => (frameAfter(ms), a.value.remainingMs));
  expect(remaining).toEqual([4000, 3500]);
  expect(b.value).toBe(resting);
});

test('a lift follows its id and its client, and is undefined without either', async () => {
  const { client, scope } = await mounted();
  const [source, id] = [shallowRef(), ref('A')];
  const lift = scope.run(() => useLift(source, id));
  const heights = [lift.value?.height];
  for (const change of [
    () => (source.value = client),
    () => (id.value = 'B'),
    () => (id.value = '__proto__'),
  ]) {
    change();
    await nextTick();
    heights.push(lift.value?.height);
  }
  expect(heights).toEqual([undefined, 0, 7, undefined]);
});

test('the list follows streaming, and asks for no frame at rest or after its scope ends', async () => {
  const { client, scope, frames, frameAfter } = await mounted();
  const lifts = scope.run(() => useLifts(client));
  await client.subscribe({ lifts: ['B'] });
  frameAfter(0);
  expect([lifts.value.map(({ id }) => id), frames.size]).toEqual([['B'], 0]);
  await client.request('B', 5);
  expect(frames.size).toBe(1);
  scope.stop();
  await client.request('B', 6);
  expect(frames.size).toBe(0);
});

test('a compartment shows its box on the way down', async () => {
  const { client, scope, frameAfter } = await mounted();
  const box = scope.run(() => useCompartment(client, 'van'));
  await client.toggle('van');
  frameAfter(500);
  frameAfter(500);
  expect(box.value).toMatchObject({ state: 'lowering', boxHeight: expect.closeTo(-0.6) });
});

test('the composables can be given a client that is still connecting', async () => {
  const { server, clock, scope } = await mounted();
  const options = { clock, subscription: { lifts: ['B'] } };
  const lifts = scope.run(() => useLifts(useClient(server.url, TOKEN, options).client));
  expect(lifts.value).toEqual([]);
  await expect.poll(() => lifts.value).toMatchObject([{ id: 'B' }]);
});
