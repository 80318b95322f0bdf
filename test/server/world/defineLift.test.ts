import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer, TOKEN } from '../../support/server';

const floorsAt = (heights) =>
  Object.entries(heights).map(([floor, height]) => ({ floor: Number(floor), height }));
const USUAL = { 0: 0, 1: 4, 2: 8, 3: 12 };
const building = { lifts: [{ id: 'A', floors: floorsAt(USUAL) }] };

async function editing(options = {}) {
  const started = await startServer({ building, ...options });
  const client = await started.join(TOKEN);
  const define = (heights, more = {}) =>
    client.command({ do: 'define', definition: { id: 'A', floors: floorsAt(heights), ...more } });
  return { ...started, client, define, lift: () => client.lifts.get('A') };
}

test('an edit that leaves the leg alone applies in mid-trip, and drops the requests of floors that have gone', async () => {
  const { client, clock, define, lift } = await editing();
  await client.request('A', 2);
  await client.request('A', 3);
  clock.advance(1500);
  const { shownHeight, remainingMs, revision } = lift();
  expect(await define({ 0: 0, 1: 5, 2: 8, 9: 30 })).toEqual({ ok: true, id: 'A' });
  expect(lift()).toMatchObject({ shownHeight, remainingMs, requested: [2], revision: revision + 1 });
  await client.request('A', 9);
  clock.advance(30_000);
  await expect.poll(() => lift().height).toBe(30);
});

test.each([
  ['moves the target', { ...USUAL, 2: 9 }, {}],
  ['moves the origin', { ...USUAL, 0: 1 }, {}],
  ['deletes the target', { 0: 0, 1: 4 }, {}],
  ['moves the shaft', USUAL, { shaft: { base: [1, 0, 0] } }],
  ['tilts the shaft', USUAL, { shaft: { up: [1, 0, 1] } }],
])('an edit that %s waits until the cabin stands', async (_, heights, more) => {
  const { client, clock, define } = await editing();
  await client.request('A', 2);
  clock.advance(1500);
  expect(await define(heights, more)).toMatchObject({ reason: 'busy' });
  clock.advance(30_000);
  expect((await define(heights, more)).ok).toBe(true);
});

test('open doors survive a new label for their floor, but not its removal', async () => {
  const { client, define, lift } = await editing();
  await client.request('A', 0);
  expect(await define({ 1: 4, 2: 8 })).toMatchObject({ reason: 'busy' });
  await define({ 7: 0, 1: 4 });
  expect(lift()).toMatchObject({ state: 'opening', activeFloor: 7 });
});

test('edits and new lifts come back after a restart', async () => {
  const data = mkdtempSync(join(tmpdir(), 'hoistway-edit-'));
  onTestFinished(() => rmSync(data, { recursive: true }));
  const first = await editing({ data });
  await first.define({ 0: 0, 1: 6 });
  await first.define({ 0: 0, 5: 9 }, { id: 'new' });
  expect(await first.define({ 0: 0, 1: 0 })).toMatchObject({ reason: 'invalid' });
  await first.server.close();
  const { client } = await editing({ data });
  expect(client.lifts.all().map(({ id, owner, floors }) => [id, owner, floors.at(-1).height])).toEqual([
    ['A', 'building', 6],
    ['new', 'operator', 9],
  ]);
});
