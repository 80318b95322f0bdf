import { expect, test } from 'vitest';
import { playerTable } from '../../../server/engine/host/players';
import { inspect } from '../../../web/workbench/inspector/feed/inspections';
import { rawRiders } from '../../support/rawRiders';

const HERE = [0, -5, 0];
const CALL = { do: 'call', lift: 'A', floor: 0 };
const harm = ({ rider }, damage, { clock }) => rider.life.send({ type: 'HIT', damage, at: clock.now() });

test('only a rider who overlaps a weapon is told so, and can take it, once', () => {
  const { add, clock } = rawRiders({ weapons: [HERE] });
  const all = [add('on', [1.1, -5, 0]), add('rival', HERE), add('off', [1.3, -5, 0])];
  clock.advance(60);
  expect(all.map(({ news }) => news.at(-1).self.nearWeapon)).toEqual(['weapon-1', 'weapon-1', null]);
  expect(all.toReversed().map(({ ask }) => ask({ do: 'equip' }).reason)).toEqual([
    'too_far',
    undefined,
    'too_far',
  ]);
  clock.advance(60);
  expect(all[0].news.at(-1)).toMatchObject({ weapons: [], self: { nearWeapon: null } });
});

test('a weapon cannot be taken through a wall', () => {
  const level = { ground: 0, blocks: [{ position: [0.5, -5, 0], size: [0.1, 4, 3] }] };
  const { add } = rawRiders({ weapons: [HERE], level });
  expect(add('p', [1, -5, 0]).ask({ do: 'equip' })).toMatchObject({ reason: 'too_far' });
});

test('a weapon dropped in a moving cabin rides on its floor, and can be taken there', () => {
  const scene = rawRiders({ weapons: [HERE] });
  const [victim, heir] = [scene.add('victim', HERE), scene.add('heir', HERE)];
  victim.ask({ do: 'equip' });
  for (const { rider } of [victim, heir]) scene.riders.place(rider, [0.5, 0, 0], 'A', scene.clock.now());
  scene.command({ do: 'goto', lift: 'A', floor: 9 });
  scene.clock.advance(2000);
  harm(victim, 100, scene);
  scene.clock.advance(2000);
  expect(heir.news.at(-1).weapons).toEqual([
    { id: 'weapon-1', kind: 'default', lift: 'A', position: [0.5, 0, 0] },
  ]);
  expect(heir.rider.position[2]).toBeGreaterThan(8);
  expect(heir.ask({ do: 'equip' })).toEqual({ ok: true });
});

test('an eliminated rider neither moves, presses nor equips, until it respawns', () => {
  const scene = rawRiders({ weapons: [HERE], spawns: [HERE] });
  const player = scene.add('p', HERE);
  harm(player, 100, scene);
  expect(player.ask({ do: 'press', id: '1', command: CALL }, 0.01).reason).toBe('not_alive');
  expect(player.ask({ do: 'equip' }).reason).toBe('not_alive');
  for (let step = 0; step < 20; step++) player.input({ forward: 1, flags: 4 });
  expect(player.rider.position).toEqual(HERE);
  scene.clock.advance(600);
  expect(player.ask({ do: 'press', id: '2', command: CALL })).toEqual({ ok: true });
});

test('a rider respawns after 0.9 s, at a spawn point that the seed decides', () => {
  const spawns = [10, 20, 30].map((x) => [x, -20, 0]);
  function respawns(seed) {
    const scene = rawRiders({ spawns, seed });
    const player = scene.add('p', HERE);
    return Array.from({ length: 12 }, () => {
      harm(player, 100, scene);
      scene.clock.advance(899);
      expect(player.rider.vitals.alive).toBe(false);
      scene.clock.advance(18);
      expect(player.rider.vitals).toMatchObject({ alive: true, health: 100, armed: false });
      return player.rider.position[0];
    });
  }
  const first = respawns(7);
  expect(new Set(first)).toEqual(new Set([10, 20, 30]));
  expect(respawns(7)).toEqual(first);
  expect(respawns(8)).not.toEqual(first);
});

test('leaving and joining again does not heal', () => {
  const scene = rawRiders();
  const player = scene.add('p', HERE);
  harm(player, 75, scene);
  player.ask({ do: 'leave' });
  expect(player.ask({ do: 'join', key: 'k' }).news.self.health).toBe(25);
});

test('a player whose rider goes while eliminated is not left dead', () => {
  const scene = rawRiders();
  const player = scene.add('p', HERE);
  player.cut();
  scene.clock.advance(9800);
  harm(player, 100, scene);
  scene.clock.advance(400);
  expect([scene.riders.all.size, scene.world.players.get('p').alive]).toEqual([0, true]);
});

test("a # in a player's id is just text, and an operator's tab leaves no player behind", () => {
  const { add, world } = rawRiders();
  const [player, tab] = [add('op#k', HERE), add('op', null, { role: 'operator' })];
  expect(tab.rider).not.toBe(player.rider);
  for (const one of [player, tab]) one.ask({ do: 'leave' });
  expect([world.players.get('op#k')?.position, world.players.get(tab.rider.id)]).toEqual([HERE, undefined]);
});

test("a player who bears a tab's name does not take over its rider", () => {
  const { add } = rawRiders();
  const tab = add('op', null, { role: 'operator' });
  const player = add(tab.rider.id, null);
  expect(player.rider).not.toBe(tab.rider);
  expect(tab.client.connection).not.toBe('connected');
});

test.each([
  ['operator', ['rider:early', 'rider:late']],
  ['viewer', []],
])('a feed of every rider tells the %s of %j', async (role, ids) => {
  const scene = rawRiders();
  const early = scene.add('early', HERE);
  const { client } = scene.join({ identity: { id: 'watcher', role } });
  scene.clock.advance(1);
  const frames = [];
  inspect(client, [{ kind: 'rider', id: '' }], {
    frames: (some) => frames.push(...some),
    state() {},
  });
  scene.clock.advance(1);
  scene.add('late', HERE).ask({ do: 'leave' });
  harm(early, 100, scene);
  await Promise.resolve();
  scene.clock.advance(1);
  const idsOf = (type) => frames.filter((frame) => frame.type === type).map(({ sessionId }) => sessionId);
  expect(['service.register', 'service.state', 'service.stop'].map(idsOf)).toEqual([
    ids,
    ids.slice(0, 1),
    ids.slice(1),
  ]);
});

test('a death that the host set outlasts steps, a respawn and the rider, until the host lifts it', () => {
  const scene = rawRiders();
  const player = scene.add('p', HERE);
  const { players } = scene.world;
  const setAlive = (alive) => players.set('p', { ...players.get('p'), alive });
  const pressLater = (id, ms) => {
    scene.clock.advance(ms);
    return player.ask({ do: 'press', id, command: CALL }).reason;
  };
  harm(player, 100, scene);
  playerTable(players).set('p', { alive: false });
  expect(pressLater('1', 100)).toBe('not_alive');
  expect([pressLater('2', 1000), player.rider.vitals.alive]).toEqual(['not_alive', false]);
  setAlive(true);
  expect(pressLater('3', 100)).toBeUndefined();
  setAlive(false);
  player.cut();
  scene.clock.advance(11_000);
  expect([scene.riders.all.size, players.get('p').alive]).toEqual([0, false]);
});

test.each([
  [{ alive: false }, 'not_alive'],
  [{ alive: true }, undefined],
  [{ bucket: 0 }, undefined],
])("the host's %j during an elimination neither ends it nor is lost at the respawn", (fields, reason) => {
  const scene = rawRiders();
  const player = scene.add('p', HERE);
  const players = playerTable(scene.world.players);
  harm(player, 100, scene);
  scene.clock.advance(100);
  players.set('p', fields);
  expect(players.get('p')).toStrictEqual({ position: HERE, bucket: 0, alive: false });
  scene.clock.advance(1000);
  expect(player.rider.vitals).toMatchObject({ health: 100, alive: reason === undefined });
  expect(player.ask({ do: 'press', id: '1', command: CALL }).reason).toBe(reason);
});
