import { expect, test } from 'vitest';
import { COMMANDS } from '../../../machines/protocol/console/commands';
import { startServer, TOKEN } from '../../support/server';

/** A token is a role, then its grants. Each such identity stands in bucket 0. */
async function start() {
  const authenticate = ({ token }) => {
    const [role, ...permissions] = token.split(' ');
    return { id: role, role, permissions };
  };
  const started = await startServer({ authenticate });
  started.server.players.set('player', { position: [0, 0, 0], bucket: 0, alive: true });
  started.server.players.set('other', { position: [5, 6, 7], bucket: 3, alive: true });
  return { ...started, operator: await started.join(TOKEN) };
}

const idsIn = ({ table }) => table.rows.map(([id]) => id);

test('each command does what it says, and is in the audit log', async () => {
  const { operator } = await start();
  const steps = [
    [
      'elevator.adopt 0xFFFFFFFFFFFFFFFF -1.5 2 -3 4 2 1',
      'ffffffffffffffff@2',
      { position: [-1.5, 2, -3], floorCount: 4, activeFloor: 1 },
    ],
    ['elevator.adopt.player 1f other 3 2', '1f@3', { position: [5, 6, 7], bucket: 3, activeFloor: 2 }],
    ['elevator.goto A 5 9000', 'A', { targetFloor: 5, travelMs: 9000 }],
    ['elevator.pause A', 'A', { state: 'paused' }],
    ['elevator.resume A', 'A', { state: 'moving' }],
    ['elevator.teleport A 7', 'A', { activeFloor: 7 }],
    ['elevator.lock A on', 'A', { flags: { locked: true } }],
    ['elevator.power A off', 'A', { flags: { powered: false } }],
    ['profile.set default doorSensor on', 'A', { tuning: { doorSensor: true } }],
    ['profile.set default doorNudgeMs 8000', 'A', { tuning: { doorNudgeMs: 8000 } }],
    [
      'profile.set default doorNudgeMs off',
      'A',
      { tuning: expect.not.objectContaining({ doorNudgeMs: expect.anything() }) },
    ],
    ['profile.set default holdOnOverload on', 'A', { tuning: { holdOnOverload: true } }],
    ['profile.set default cruisespeed 2.5', 'A', { tuning: { cruiseSpeed: 2.5, minSpeed: 0.25 } }],
  ];
  for (const [line, id, after] of steps) {
    expect(await operator.exec(line)).toMatchObject({ ok: true });
    expect(operator.lifts.get(id)).toMatchObject(after);
  }
  await operator.exec('elevator.remove A');
  expect(idsIn(await operator.exec('elevator.list'))).toEqual(['ffffffffffffffff@2', '1f@3']);
  expect(idsIn(await operator.exec('elevator.list 3'))).toEqual(['1f@3']);
  const first = await operator.audit({ count: 7 });
  expect(first.entries[0]).toMatchObject({
    who: 'operator',
    what: { do: 'remove', lift: 'A' },
    result: 'ok',
  });
  const second = await operator.audit({ before: first.next });
  expect([second.entries.map(({ number }) => number), second.next]).toEqual([[7, 6, 5, 4, 3, 2, 1], null]);
});

test('a floor goes by its name too, and a slip in any name says what there is', async () => {
  const { operator, join } = await start();
  const floors = ['Lobby', 'Café', 'Plant', 'Plant'].map((name, floor) => ({
    floor,
    name,
    height: floor * 3,
  }));
  await operator.command({ do: 'define', definition: { id: 'Lift1', bank: 'b', bucket: 3, floors } });
  await operator.exec('elevator.teleport Lift1 CAFE\u0301');
  await operator.exec('elevator.hall b lobby up 3');
  expect(operator.lifts.get('Lift1')).toMatchObject({ activeFloor: 1, targetFloor: 0 });
  const choice = 'Use 0 (Lobby), 1 (Café), 2 (Plant) or 3 (Plant).';
  for (const [line, reason, words] of [
    ['elevator.goto Lift1 Roof', 'invalid', choice],
    ['elevator.goto Lift1 9', 'unknown_floor', choice],
    ['elevator.goto Lift1 Plant', 'invalid', 'Use 2 or 3.'],
    ['elevator.goto lift1 Lobby', 'unknown_lift', 'Did you mean "Lift1"?'],
    ['profile.set defalt cruiseSpeed 2', 'invalid', 'Did you mean "default"?'],
    ['profile.set default cruiseSpeed -1', 'invalid', 'cruiseSpeed'],
  ])
    expect(await operator.exec(line)).toEqual({ ok: false, reason, message: expect.stringContaining(words) });

  const player = await join('player elevator.goto profile.set');
  expect((await player.exec('elevator.goto Lift1 Roof')).message).toBe('There is no lift "Lift1".');
  expect((await player.exec('profile.set default cruiseSpeed 2')).reason).toBe('forbidden');
});

test('a line sent again applies once, and gets its first answer though its player has left', async () => {
  const { plainSocket, operator, server } = await start();
  const { socket } = await plainSocket();
  const toggle = () => socket.emitWithAck('exec', { id: 't', line: 'compartment.toggle van' });
  expect(await toggle()).toEqual(await toggle());
  expect((await operator.audit()).entries).toHaveLength(1);
  const adopt = () => socket.emitWithAck('exec', { id: 'a', line: 'elevator.adopt.player 1 other 2' });
  await adopt();
  server.players.delete('other');
  expect(await adopt()).toEqual({ ok: true, id: '1@3', lines: ['Adopted as 1@3'] });
});

test('a lift goes by its entity too, unless that is a lift in several buckets', async () => {
  const { operator } = await start();
  await operator.exec('elevator.adopt.player 0x1F other 2');
  expect(await operator.exec('elevator.goto 0x001f 1')).toMatchObject({ ok: true });
  await operator.exec('elevator.adopt 0x1F 0 0 0 2');
  expect((await operator.exec('elevator.adopt 0x1F 0 0 0 2 0 1')).lines).toEqual([
    'Already adopted as 1f@0, which keeps its initialFloor.',
  ]);
  expect((await operator.exec('elevator.remove 0x1F')).message).toBe(
    '0x1F is a lift in several buckets. Use 1f@3 or 1f@0.',
  );
});

test('a grant allows its one command, and nothing else', async () => {
  const { join, operator } = await start();
  const viewer = await join('viewer elevator.adopt');
  expect(await viewer.exec('elevator.adopt 1 0 0 0 2')).toMatchObject({ ok: true });
  const refused = await Promise.all([
    viewer.exec('elevator.adopt.player 2 other 2'),
    viewer.exec('elevator.remove A'),
    viewer.request('A', 1),
    viewer.audit(),
    viewer.players(),
    viewer.profiles(),
  ]);
  expect(refused.map(({ reason }) => reason)).toEqual(Array(6).fill('forbidden'));
  expect((await operator.audit()).entries).toMatchObject([{ who: 'viewer' }]);
  expect((await viewer.exec('help')).table.rows).toHaveLength(5);
  expect((await operator.exec('help')).table.rows).toHaveLength(COMMANDS.length);
});

test("a player with grants stays in its bucket, and at a player's rate", async () => {
  const { join, operator, clock } = await start();
  await operator.exec('elevator.adopt 1 0 0 0 2 3');
  await operator.exec('elevator.adopt 2 900 0 0 2');
  expect(idsIn(await (await join('player')).exec('elevator.list'))).toEqual(['A']);
  const player = await join('player elevator.list elevator.lock elevator.adopt elevator.adopt.player');
  expect(idsIn(await player.exec('elevator.list'))).toEqual(['A', '2@0']);
  expect(idsIn(await player.exec('elevator.list 3'))).toEqual([]);
  expect((await player.exec('elevator.lock 1@3 on')).reason).toBe('unknown_lift');
  expect((await player.exec('elevator.adopt 5 0 0 0 2 3')).reason).toBe('forbidden');
  expect((await player.exec('elevator.adopt.player 5 other 2')).message).toContain('no player');
  clock.advance(1000);
  const answers = await Promise.all(Array.from({ length: 9 }, () => player.exec('elevator.lock A on')));
  expect(answers.map(({ reason }) => reason)).toEqual([...Array(8).fill(undefined), 'rate_limited']);
});

test("probe and nearby show the asking client's own game", async () => {
  const { operator } = await start();
  const nothing = () => {};
  operator.project({
    resolve: nothing,
    move: nothing,
    pause: nothing,
    align: nothing,
    doors: nothing,
    viewpoint: () => ({ position: [30, 0, 0] }),
    discover: () => [{ engineEntity: '0xAB', position: [33, 4, 0], floorCount: 2 }],
  });
  expect((await operator.exec('elevator.nearby 10')).table.rows).toEqual([
    [null, '0x00000000000000AB', '33 4 0', 5, false],
  ]);
  expect(idsIn(await operator.exec('elevator.probe'))).toEqual(['A']);
});

test('an operator reads the players and profiles, and a bad line or page leaves the connection up', async () => {
  const { operator } = await start();
  expect((await operator.exec('x'.repeat(300_000))).reason).toBe('invalid');
  expect((await operator.audit({ count: 0 })).reason).toBe('invalid');
  await operator.command({ do: 'retune', profile: '__proto__', values: { cruiseSpeed: 2 } });
  expect((await operator.profiles()).profiles.at(-1)).toMatchObject({
    name: '__proto__',
    values: { cruiseSpeed: 2 },
  });
  expect(await operator.players()).toMatchObject({
    players: [{ id: 'player' }, { id: 'other', bucket: 3 }],
    streamInMetres: 225,
    streamOutMetres: 275,
    reachMetres: 18,
  });
});
