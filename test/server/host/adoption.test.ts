import { expect, test, vi } from 'vitest';
import { parseBuilding } from '../../../machines';
import { ENTITY, startGame } from '../../support/game';

test('an adopted lift has its floors, flags, owner and chunk', async () => {
  const { scope, adopt } = await startGame();
  const { id } = await adopt({
    engineEntity: 'ff',
    position: [130, -1, 5],
    bucket: 2,
    initialFloor: 1,
    flags: { locked: true },
  });
  expect(scope.get(id)).toMatchObject({
    owner: 'tower',
    engineEntity: '0x00000000000000FF',
    bucket: 2,
    chunkX: 1,
    chunkY: -1,
    position: [130, -1, 5],
    floorCount: 3,
    activeFloor: 1,
    height: 3.5,
    flags: { powered: true, interactionAllowed: true, locked: true, doorsClosed: true },
  });
  expect(scope.all(2).map((lift) => lift.id)).toEqual([id]);
});

test.each([ENTITY, '0x123456789abcdef', '000123456789ABCDEF'])(
  'adopting %s again keeps id, state and deadline',
  async (engineEntity) => {
    const { scope, id, adopt, clock } = await startGame();
    await scope.goTo(id, 2, { travelMs: 12000 });
    clock.advance(2000);
    expect(await adopt({ engineEntity })).toEqual({ ok: true, id });
    expect(scope.get(id)).toMatchObject({ revision: 2, remainingMs: 10000 });
  },
);

test('adopting again with other values names the fields that were kept', async () => {
  const { scope, id, adopt } = await startGame();
  expect(
    await adopt({ spacing: 9, capacity: 2, profile: 'default', flags: { locked: true, powered: true } }),
  ).toEqual({
    ok: true,
    id,
    kept: ['spacing', 'capacity', 'flags'],
  });
  const box = { id: 'box', lift: id, boxTravel: 1 };
  await scope.compartments.adopt(box);
  expect(await scope.compartments.adopt(box)).toEqual({ ok: true, id: 'box' });
  expect(await scope.compartments.adopt({ ...box, boxTravel: 2 })).toEqual({
    ok: true,
    id: 'box',
    kept: ['boxTravel'],
  });
});

test('entities that differ only beyond what a number holds are two lifts', async () => {
  const { id, adopt } = await startGame();
  const other = await adopt({ engineEntity: '0x0123456789ABCDEE' });
  expect([other.ok, other.id === id]).toEqual([true, false]);
});

test.each(['0x0123456789ABCDEF', '1234567890123456', '12e4'])(
  'the unquoted entity %s in a file loses no digit',
  (text) => {
    const { building } = parseBuilding(
      `lifts:\n  - {id: A, engineEntity: ${text}, floors: {count: 2}}`,
      'b.yaml',
    );
    expect(BigInt(building.lifts[0].engineEntity)).toBe(BigInt(text.replace(/^(0x)?/, '0x')));
  },
);

test('another owner, position or floor count is a conflict', async () => {
  const { server, adopt } = await startGame();
  const answers = [
    await adopt({}, server.scope('other')),
    await adopt({ position: [1, 0, 0] }),
    await adopt({ floorCount: 4 }),
  ];
  expect(answers.map(({ reason }) => reason)).toEqual(['conflict', 'conflict', 'conflict']);
});

test.each([
  [{ engineEntity: 123 }, 'hex text'],
  [{ engineEntity: '0x1FFFFFFFFFFFFFFFF' }, '64-bit'],
  [{ position: [0, NaN, 0] }, 'position'],
  [{ floorCount: 513 }, '512'],
  [{ floorCount: undefined }, 'floorCount'],
  [{ initialFloor: 3 }, 'initialFloor'],
  [{ profile: 'fast' }, 'profile'],
  [{ flags: { doorsClosed: false } }, 'doorsClosed'],
])('the adoption %j is invalid, and says why', async (fields, cause) => {
  const { adopt, scope } = await startGame();
  expect(await adopt({ engineEntity: '1', ...fields })).toMatchObject({
    reason: 'invalid',
    message: expect.stringContaining(cause),
  });
  expect(scope.all()).toHaveLength(1);
});

test("each bucket's copy has its own state", async () => {
  const { scope, id, adopt } = await startGame();
  const copy = await adopt({ bucket: 1 });
  await scope.call(copy.id, 2);
  expect([scope.get(id).state, scope.get(copy.id).state]).toEqual(['idle', 'moving']);
});

test('only its scope or an operator may change a lift', async () => {
  const { server, id, join } = await startGame();
  const other = server.scope('__proto__');
  const answers = [
    await other.goTo(id, 1),
    await other.setFlags(id, { locked: true }),
    await other.remove(id),
    await other.compartments.adopt({ id: 'box', lift: id }),
  ];
  expect(answers.map(({ reason }) => reason)).toEqual(Array(4).fill('not_owner'));
  expect(await (await join('operator:o')).command({ do: 'remove', lift: id })).toEqual({ ok: true });
});

test("any scope may drive the building's lifts, and none may remove them", async () => {
  const { scope } = await startGame({ building: { lifts: [{ id: 'A', floors: { count: 2 } }] } });
  expect(await scope.goTo('A', 1)).toEqual({ ok: true });
  expect(await scope.remove('A')).toMatchObject({ reason: 'not_owner' });
});

test('stopping a scope removes its lifts and boxes with a reason, and revisions go on from there', async () => {
  const { server, scope, id, adopt, clock } = await startGame();
  const kept = await adopt({ engineEntity: '2' }, server.scope('other'));
  await scope.compartments.adopt({ id: 'box', lift: id });
  await scope.goTo(id, 1);
  clock.advance(10_000);
  const { revision } = scope.get(id);
  const removed = [];
  for (const name of ['removed', 'compartmentRemoved'])
    server.on(name, (gone, reason) => removed.push([gone.id, reason]));
  await scope.stop();
  expect(removed).toEqual([
    ['box', 'carrier_removed'],
    [id, 'scope_stopped'],
  ]);
  expect(scope.all().map((lift) => lift.id)).toEqual([kept.id]);
  expect(await adopt()).toMatchObject({ reason: 'unavailable' });
  await adopt({}, server.scope('tower'));
  expect(scope.get(id).revision).toBeGreaterThan(revision);
});

test('a lift that nobody watches runs on, and a listener that throws disturbs nothing', async () => {
  const logger = { debug() {}, info() {}, warn() {}, error: vi.fn() };
  const { server, scope, id, clock } = await startGame({ logger });
  const seen = [];
  server.on('stateChanged', () => {
    throw new Error('a bug in the game');
  });
  server.on('stateChanged', ({ revision, state }) => seen.push([revision, state]));
  await scope.goTo(id, 1);
  clock.advance(10_000);
  await expect.poll(() => logger.error.mock.calls.length).toBe(5);
  expect(seen).toEqual([
    [2, 'moving'],
    [3, 'opening'],
    [4, 'open'],
    [5, 'closing'],
    [6, 'idle'],
  ]);
});

test('bad flags change none of them', async () => {
  const { scope, id } = await startGame();
  expect(await scope.setFlags(id, { locked: true, powered: 'no' })).toMatchObject({ reason: 'invalid' });
  expect(scope.get(id).flags.locked).toBe(false);
});

test('changing a snapshot cannot change the lift', async () => {
  const { scope, id } = await startGame();
  const { position, floors, tuning } = scope.get(id);
  for (const meddle of [
    () => (position[0] = 9),
    () => floors.reverse(),
    () => (floors[0].height = 9),
    () => (tuning.cruiseSpeed = 0),
  ]) {
    expect(meddle).toThrow(TypeError);
  }
});

test("a vehicle's box answers to its driver, its speed and its place", async () => {
  const { scope, player, catchUp, clock } = await startGame();
  const { id } = await scope.compartments.adopt({ id: 'van', position: [5, 0, 0] });
  const [driver, other] = [await player('d'), await player('o')];
  await scope.compartments.setVehicle(id, { driver: 'd', speed: 3 });
  expect(await other.toggle(id)).toMatchObject({ reason: 'forbidden' });
  expect(await driver.toggle(id)).toMatchObject({ reason: 'not_parked' });
  expect(driver.compartments.get(id).revision).toBe(1);
  await scope.compartments.setVehicle(id, { speed: 0.03 });
  expect(await driver.toggle(id)).toEqual({ ok: true });
  clock.advance(3000);
  expect(scope.compartments.get(id)).toMatchObject({ mode: 3, held: true });
  await scope.compartments.setVehicle(id, { position: [300, 0, 0] });
  await catchUp(other);
  expect(other.compartments.all()).toEqual([]);
});
