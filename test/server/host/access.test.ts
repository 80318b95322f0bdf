import { expect, test } from 'vitest';
import { startGame } from '../../support/game';

const quiet = { debug() {}, info() {}, warn() {}, error() {} };

test('the checks run in order: life, bucket, distance, power, lock, floor', async () => {
  const { server, scope, id, player } = await startGame();
  const client = await player('p', { position: [30, 0, 0], bucket: 1, alive: false });
  await scope.setFlags(id, { powered: false, locked: true, interactionAllowed: false });
  const reasons = [];
  for (const mend of [
    () => server.players.set('p', { alive: true }),
    () => server.players.set('p', { bucket: 0 }),
    () => server.players.set('p', { position: [0, 0, 0] }),
    () => scope.setFlags(id, { powered: true }),
    () => scope.setFlags(id, { locked: false }),
    () => scope.setFlags(id, { interactionAllowed: true }),
    () => {},
  ]) {
    reasons.push((await client.request(id, 9)).reason);
    await mend();
  }
  expect(reasons).toEqual([
    'not_alive',
    'unknown_lift',
    'too_far',
    'unpowered',
    'locked',
    'interaction_disabled',
    'unknown_floor',
  ]);
  expect(client.connection).toBe('connected');
});

test('a call reaches 18 m from its landing, and a goto 18 m from the cabin', async () => {
  const { server, adopt, player } = await startGame();
  const { id } = await adopt({ engineEntity: '2', floorCount: 2, spacing: 100 });
  const client = await player('p', { position: [18.01, 0, 100] });
  expect((await client.request(id, 1, 'call')).reason).toBe('too_far');
  server.players.set('p', { position: [18, 0, 100] });
  expect((await client.request(id, 1, 'goto')).reason).toBe('too_far');
  expect((await client.request(id, 0, 'call')).reason).toBe('too_far');
  expect(await client.request(id, 1, 'call')).toEqual({ ok: true });
  server.players.set('p', { position: [0, 18, 0] });
  expect(await client.request(id, 0, 'goto')).toEqual({ ok: true });
});

test('a player sends intentions only', async () => {
  const { id, player } = await startGame();
  const client = await player('p');
  for (const command of [
    { do: 'goto', lift: id, floor: 1, travelMs: 100 },
    { do: 'cancel', lift: id, floor: 1 },
    { do: 'adopt', definition: {} },
    { do: 'retune', profile: 'default', values: {} },
  ]) {
    expect((await client.command(command)).reason).toBe('forbidden');
  }
});

test('a permission can be granted on top of a role', async () => {
  const { server, id, join } = await startGame();
  server.players.set('v', { position: [0, 0, 0] });
  expect(await (await join('viewer:v:elevators.request')).request(id, 1)).toEqual({ ok: true });
  expect(await (await join('player:admin:world.elevators')).command({ do: 'pause', lift: id })).toEqual({
    ok: true,
  });
});

test('a player gets 8 requests in any second, however many connections it opens', async () => {
  const { id, player, join, clock } = await startGame();
  const [first, second, other] = [await player('p'), await join('player:p'), await player('q')];
  const burst = async (client, count) =>
    (await Promise.all(Array.from({ length: count }, () => client.request(id, 1)))).map(
      ({ reason }) => reason ?? 'ok',
    );
  expect(await burst(first, 9)).toEqual([...Array(8).fill('ok'), 'rate_limited']);
  clock.advance(999);
  expect([await burst(second, 1), await burst(other, 1)]).toEqual([['rate_limited'], ['ok']]);
  clock.advance(1);
  expect(await burst(first, 8)).toEqual(Array(8).fill('ok'));
  expect(await burst(await join('operator:o'), 100)).toEqual(Array(100).fill('ok'));
});

test("a player's message over 16 KB ends that connection", async () => {
  const { plainSocket } = await startGame();
  const { socket } = await plainSocket({ token: 'player:p' });
  const answer = await socket.emitWithAck('request', {
    command: { do: 'adopt', definition: { pad: 'x'.repeat(16_384) } },
  });
  expect(answer.message).toContain('16384 bytes');
  await expect.poll(() => socket.connected).toBe(false);
});

test("the host's rule refuses with its own words, and its failure lets nothing through", async () => {
  const verdicts = [
    () => true,
    () => false,
    ({ identity, lift }) => `${identity.id} has no key to ${lift.owner}`,
    () => null.key,
    async () => true,
  ];
  const { id, player } = await startGame({ logger: quiet, access: (question) => verdicts.shift()(question) });
  const client = await player('p');
  const answers = [];
  while (verdicts.length > 0) answers.push(await client.request(id, 1));
  expect(answers).toMatchObject([
    { ok: true },
    { reason: 'forbidden' },
    { message: 'p has no key to tower' },
    { reason: 'unavailable' },
    { reason: 'unavailable' },
  ]);
});

test("a lift's box answers to whoever may press its buttons", async () => {
  const { scope, id, player } = await startGame();
  await scope.compartments.adopt({ id: 'box', lift: id });
  const [near, far] = [await player('near'), await player('far', { position: [50, 0, 0] })];
  expect((await far.toggle('box')).reason).toBe('too_far');
  await scope.setFlags(id, { locked: true });
  expect((await near.toggle('box')).reason).toBe('locked');
  await scope.setFlags(id, { locked: false });
  expect(await near.toggle('box')).toEqual({ ok: true });
  await scope.goTo(id, 1);
  await scope.compartments.remove('box');
  expect(scope.get(id).state).toBe('moving');
});

test('a bad player or limit is named', async () => {
  const { server } = await startGame();
  expect(() => server.players.set('p', { position: [0, NaN, 0] })).toThrow('Player "p": position.1');
  await expect(startGame({ limits: { maxLift: 5 } })).rejects.toThrow('maxLifts');
});
