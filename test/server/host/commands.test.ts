import { expect, test } from 'vitest';
import { ENTITY, startGame } from '../../support/game';
import { TOWER } from '../../support/server';

const define = (id, count = 4) => ({ do: 'define', definition: { id, floors: { count } } });
const EAST = { id: 'east', engineEntity: undefined, position: [9, 0, 0] };

test('a lift that a scope defines is its own, and goes when it stops', async () => {
  const { server, scope } = await startGame();
  const rival = server.scope('rival');
  expect(await scope.command(define('D'))).toEqual({ ok: true, id: 'D' });
  for (const command of [define('D', 9), { do: 'goto', lift: 'D', floor: 1 }, { do: 'remove', lift: 'D' }])
    expect(await rival.command(command)).toMatchObject({ reason: 'not_owner' });
  expect(await scope.command(define('D', 6))).toEqual({ ok: true, id: 'D' });
  expect(scope.get('D')).toMatchObject({ owner: 'tower', floorCount: 6, state: 'idle' });
  await scope.stop();
  expect(rival.get('D')).toBeUndefined();
  for (const options of [{}, { as: 'p' }])
    expect(await scope.command(define('D'), options)).toMatchObject({ reason: 'unavailable' });
});

test("a scope reshapes and retunes the building's lift, which stays the building's", async () => {
  const { scope } = await startGame({ building: TOWER });
  await scope.command(define('A', 12));
  await scope.command({ do: 'retune', profile: 'default', values: { doorDwellMs: 700 } });
  expect(scope.get('A')).toMatchObject({ owner: 'building', floorCount: 12, tuning: { doorDwellMs: 700 } });
  expect(await scope.command({ do: 'remove', lift: 'A' })).toMatchObject({ reason: 'not_owner' });
});

test.each([
  [{ do: 'fly' }, {}, 'do'],
  [{ do: 'goto', lift: 'A', floor: 1.5 }, {}, 'floor'],
  [{ do: 'pause', lift: 'A' }, { as: 7 }, 'as'],
  [{ do: 'pause', lift: 'A' }, { player: 'p' }, 'player'],
])('the command %j with %j is invalid, and says why', async (command, options, cause) => {
  const { scope } = await startGame();
  expect(await scope.command(command, options)).toMatchObject({
    reason: 'invalid',
    message: expect.stringContaining(cause),
  });
});

test.each([
  ['forbidden', { command: { do: 'teleport' } }],
  ['forbidden', { command: { travelMs: 500 } }],
  ['not_alive', { state: { alive: false } }],
  ['unknown_lift', { state: { bucket: 1 } }],
  ['too_far', { state: { position: [50, 0, 0] } }],
  ['forbidden', { access: ({ identity }) => `Not you, ${identity.role} ${identity.id}.` }],
  ['locked', { flags: { locked: true } }],
  ['interaction_disabled', { flags: { interactionAllowed: false } }],
  ['unknown_floor', { command: { floor: 9 } }],
])("a command as a player is %s, like the player's own: %j", async (reason, given) => {
  const { scope, id, player } = await startGame({ access: given.access });
  const client = await player('p', given.state);
  await scope.setFlags(id, given.flags ?? {});
  const command = { do: 'goto', lift: id, floor: 2, ...given.command };
  const own = await client.command(command);
  expect(own.reason).toBe(reason);
  expect(await scope.command(command, { as: 'p' })).toEqual(own);
});

test("a command as a player moves any scope's lift, and counts against that player's rate", async () => {
  const { server, id, player } = await startGame();
  const [scope, client] = [server.scope('rival'), await player('p')];
  const command = { do: 'goto', lift: id, floor: 2 };
  const answers = await Promise.all(Array.from({ length: 200 }, () => scope.command(command, { as: 'p' })));
  expect([answers[0].ok, answers.at(-1).reason]).toEqual([true, 'rate_limited']);
  expect(scope.get(id).targetFloor).toBe(2);
  expect(await client.command(command)).toMatchObject({ reason: 'rate_limited' });
});

test('a lift is adopted under its own id, with or without an entity', async () => {
  const { scope, adopt } = await startGame();
  expect(await adopt(EAST)).toEqual({ ok: true, id: 'east' });
  await scope.goTo('east', 2);
  expect(await adopt(EAST)).toEqual({ ok: true, id: 'east' });
  expect(scope.get('east')).toMatchObject({ engineEntity: null, targetFloor: 2 });
  expect(await adopt({ id: 'west', engineEntity: 'ff' })).toEqual({ ok: true, id: 'west' });
  expect(await adopt({ engineEntity: 'ff' })).toEqual({ ok: true, id: 'west' });
});

test.each([
  [{ bucket: 1 }, 'conflict', 'bucket'],
  [{ engineEntity: 'ff' }, 'conflict', 'no engineEntity'],
  [{ id: 'west', engineEntity: ENTITY }, 'conflict', '"west"'],
  [{ id: undefined }, 'invalid', 'Give an id'],
  [{ id: 'ab@3' }, 'invalid', 'bucket 3'],
])('adopting a named lift again with %j is refused', async (fields, reason, cause) => {
  const { adopt } = await startGame();
  await adopt(EAST);
  expect(await adopt({ ...EAST, ...fields })).toMatchObject({
    reason,
    message: expect.stringContaining(cause),
  });
});

test("setFlags takes a snapshot's flags back, and leaves the doors alone", async () => {
  const { scope, id } = await startGame();
  const { flags } = scope.get(id);
  expect(await scope.setFlags(id, { ...flags, locked: true, doorsClosed: false })).toEqual({ ok: true });
  expect(scope.get(id).flags).toEqual({ ...flags, locked: true, doorsClosed: true });
});
