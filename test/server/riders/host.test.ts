import { expect, onTestFinished, test, vi } from 'vitest';
import { createEngine } from '../../../server/engine';
import { connect } from '../../../web/client';
import { joinRide } from '../../../web/riders';
import { NORTH, towerWith } from '../../support/carrying';
import { VirtualClock } from '../../support/virtualClock';

const [HERE, THERE, CABIN] = [
  [0, -20, 0],
  [6, -20, 0],
  [0, 0, 0],
];
const EVENTS = ['boarded', 'alighted', 'riderHit', 'riderEliminated'];

async function start(riders = {}) {
  const clock = new VirtualClock(1000);
  const logger = { debug() {}, info() {}, warn: vi.fn(), error: vi.fn() };
  const authenticate = ({ token }) => ({ id: token, role: 'player' });
  const engine = await createEngine({
    building: towerWith(),
    clock,
    logger,
    authenticate,
    riders: { random: () => 0.5, ...riders },
  });
  onTestFinished(() => engine.close());
  const [players, heard] = [[], []];
  for (const name of EVENTS) engine.on(name, (detail) => heard.push({ name, ...detail }));

  async function run(ms) {
    for (let frame = 0; frame < ms * 0.06; frame++) {
      clock.advance(1000 / 60);
      await new Promise(setImmediate);
      for (const player of players) player.frame = player.ride.update(player.controls);
    }
  }

  async function add(token, position) {
    if (position) engine.players.set(token, { position });
    const client = await connect(() => engine.open(), { token, clock });
    onTestFinished(() => client.close());
    const player = {
      ride: await joinRide(client, { random: () => 0.5 }),
      controls: {},
      corrections: [],
      verdicts: [],
    };
    player.ride.on('corrected', (metres) => player.corrections.push(metres));
    player.ride.on('hitJudged', (result) => player.verdicts.push(result));
    players.push(player);
    await run(100);
    return player;
  }

  const errors = () => logger.error.mock.calls.map(([{ err }]) => err.message);
  const warnings = () => logger.warn.mock.calls.map(([, message]) => message);
  return { engine, run, add, heard, errors, warnings };
}

/** `a` holds the weapon, and fires at `b` for this long. */
async function duel(riders, ms = 50) {
  const game = await start({ combat: true, weapons: [HERE], ...riders });
  const [a, b] = [await game.add('a', HERE), await game.add('b', THERE)];
  await a.ride.equip();
  await game.run(200);
  a.controls = { yaw: 0, aim: true, fire: [6, -20, 1] };
  await game.run(ms);
  a.controls = { aim: true };
  await game.run(700);
  return { ...game, a, b };
}

test('the host hurts, heals and eliminates a rider, and hears of it in order', async () => {
  const { engine, add, run, heard } = await start({
    chooseSpawn: ({ id }) => (id === 'p' ? THERE : undefined),
  });
  const { riders } = engine;
  const player = await add('p', HERE);
  expect([riders.damage('p', 30), riders.heal('p', 10)]).toEqual([{ ok: true }, { ok: true }]);
  expect(riders.all()).toEqual([{ id: 'p', bucket: 0, position: HERE, lift: null, health: 80, alive: true }]);
  riders.heal('p', 500);
  expect(riders.get('p').health).toBe(100);
  riders.damage('p', 100);
  expect([riders.damage('p', 1).reason, riders.heal('p', 1).reason]).toEqual(['not_alive', 'not_alive']);
  await run(1100);
  expect(heard).toMatchObject([
    { name: 'riderHit', rider: { health: 70 }, by: null, weapon: null, damage: 30 },
    { name: 'riderHit', rider: { health: 0 }, damage: 100 },
    { name: 'riderEliminated', rider: { id: 'p', alive: false }, by: null },
  ]);
  expect(player.frame.me).toMatchObject({ alive: true, health: 100, position: THERE });
});

test('teleport and players.set move a rider, in and out of a cabin', async () => {
  const { engine, add, run, heard } = await start();
  const player = await add('p', HERE);
  expect(engine.riders.teleport('p', CABIN)).toEqual({ ok: true });
  await run(100);
  expect(player.frame.me).toMatchObject({ lift: 'A', position: CABIN });
  engine.players.set('p', { position: THERE });
  expect(engine.riders.get('p')).toMatchObject({ lift: null, position: THERE });
  await run(100);
  expect([player.frame.me.position, player.corrections]).toEqual([THERE, []]);
  expect(heard).toMatchObject([
    { name: 'boarded', lift: 'A', rider: { lift: 'A' } },
    { name: 'alighted', lift: 'A', rider: { lift: null } },
  ]);
});

test('walking in is boarding, and leaving the game is alighting', async () => {
  const { engine, add, run, heard } = await start();
  const player = await add('p', [0, -3, 0]);
  await engine.scope('game').call('A', 0);
  player.controls = { forward: 1, yaw: NORTH };
  await run(2500);
  player.ride.leave();
  await run(50);
  expect(heard.map(({ name, lift }) => [name, lift])).toEqual([
    ['boarded', 'A'],
    ['alighted', 'A'],
  ]);
});

test('alive: false stops a rider where it stands, until the host lifts it', async () => {
  const { engine, add, run, heard } = await start();
  const player = await add('p', HERE);
  engine.players.set('p', { alive: false });
  player.controls = { forward: 1, yaw: 0 };
  await run(1200);
  expect(engine.riders.get('p')).toMatchObject({ alive: false, position: HERE });
  expect(player.frame.me).toMatchObject({ alive: false, position: HERE });
  engine.players.set('p', { alive: true });
  await run(600);
  expect(engine.riders.get('p').position[0]).toBeGreaterThan(1);
  expect(heard).toEqual([]);
});

test('a call that makes no sense is refused, and changes nothing', async () => {
  const { engine, add } = await start();
  const { riders } = engine;
  await add('p', HERE);
  const before = riders.get('p');
  const answers = [
    riders.damage('p', -1),
    riders.heal('p', NaN),
    riders.teleport('p', [0, 0]),
    riders.teleport('p', [0, 0, 14]),
    riders.damage('nobody', 1),
  ];
  expect(answers).toEqual(
    [/^amount/, /^amount/, /^position/, /^position/, /no rider "nobody"/].map((words) => ({
      ok: false,
      reason: 'invalid',
      message: expect.stringMatching(words),
    })),
  );
  expect(riders.get('p')).toEqual(before);
});

test('with riders off, every call and event says so', async () => {
  const engine = await createEngine();
  onTestFinished(() => engine.close());
  for (const call of Object.values(engine.riders)) expect(() => call('p', 1)).toThrow('Riders are off');
  for (const name of EVENTS) expect(() => engine.on(name, () => {})).toThrow('Riders are off');
});

test('a kind of weapon sets the damage, rate, speed, spread and zoom, on both sides', async () => {
  const dart = { damage: 3, shotsPerS: 10, projectileSpeed: 30, spreadDegrees: 2, zoomDegrees: 20 };
  const { a, b, heard, run } = await duel(
    { weaponKinds: { dart }, weapons: [{ kind: 'dart', position: HERE }, THERE] },
    1000,
  );
  expect(heard).toEqual(
    Array(10).fill(expect.objectContaining({ name: 'riderHit', by: 'a', weapon: 'dart', damage: 3 })),
  );
  expect(b.frame).toMatchObject({
    me: { health: 70 },
    others: [{ weapon: 'dart' }],
    weapons: [{ kind: 'default' }],
  });
  expect([a.frame.fieldOfViewDegrees, a.frame.spreadDegrees]).toEqual([
    expect.closeTo(20, 1),
    expect.closeTo(1.55, 1),
  ]);
  a.controls = { fire: true };
  await run(50);
  expect(Math.hypot(...a.frame.projectiles[0].velocity)).toBeCloseTo(30);
});

test.each([
  [2, 50, undefined],
  [undefined, 75, undefined],
  [false, 100, 'forbidden'],
])('scaleHit giving %s leaves %s health', async (factor, health, reason) => {
  const scaleHit = vi.fn(() => factor);
  const { a, b, heard, errors } = await duel({ scaleHit });
  expect(scaleHit.mock.calls).toMatchObject([
    [{ rider: { id: 'b', health: 100 }, by: 'a', weapon: 'default', damage: 25 }],
  ]);
  expect([b.frame.me.health, a.verdicts[0].reason, heard.length, errors()]).toEqual([
    health,
    reason,
    reason ? 0 : 1,
    [],
  ]);
});

const fail = () => {
  throw new Error('The hook broke.');
};

test.each([
  ['throws', fail, /broke/],
  ['rejects', async () => fail(), /must return/],
  ['gives a negative number', () => -1, /must return/],
  ['gives an empty shaft', () => [0, 0, 14], /must return/],
])('a hook that %s is reported, and the default stands', async (_, hook, words) => {
  const hit = await duel({ scaleHit: hook });
  expect([hit.b.frame.me.health, hit.errors()[0]]).toEqual([75, expect.stringMatching(words)]);
  const { add, errors } = await start({ chooseSpawn: hook, spawns: [THERE] });
  expect([(await add('p')).frame.me.position, errors()[0]]).toEqual([THERE, expect.stringMatching(words)]);
});

test('a listener that throws is reported, and the next one still hears', async () => {
  const { engine, add, run, errors } = await start();
  const next = vi.fn();
  for (const listener of [fail, next]) engine.on('riderHit', listener);
  await add('p', HERE);
  engine.riders.damage('p', 1);
  await run(20);
  expect([errors(), next.mock.calls.length]).toEqual([['The hook broke.'], 1]);
});

test.each([
  [{ movement: { walkSpeed: -1 } }, /movement: walkSpeed/],
  [{ movement: { walkSped: 4 } }, /walkSped.*walkSpeed/],
  [{ movement: { walkSpeed: 9 } }, /sprintSpeed \(6.5\) must be at least walkSpeed/],
  [{ movement: { gravity: 0.5 } }, /gravity.*hopSpeed/],
  [{ weaponKinds: { gun: { shotsPerS: 0 } } }, /weaponKinds.gun: shotsPerS/],
  [{ weaponKinds: { gun: 5 } }, /weaponKinds.gun/],
  [{ weapons: [{ kind: 'toString', position: HERE }] }, /weapons.0: kind "toString"/],
  [{ weapons: [[0, 0]] }, /weapons.0: position/],
  [{ spawns: [{ x: 0, y: 0, z: 0 }] }, 'spawns.0 must be the array [x, y, z]'],
  [{ level: { blocks: [{ position: HERE, size: 2 }] } }, 'size must be the array [x, y, z]'],
  [{ scaleHit: 2 }, /scaleHit must be a function/],
])('the setting %j is refused by name', async (riders, words) => {
  await expect(createEngine({ riders })).rejects.toThrow(words);
});

test.each([
  ['in an empty shaft', { spawns: [THERE, [0, 0, 14]] }],
  [
    'over nothing',
    {
      spawns: [THERE, [90, 0, 0]],
      level: { ground: null, blocks: [{ position: [6, -20, -1], size: [4, 4, 1] }] },
    },
  ],
])('a spawn point %s is passed over, and named once', async (_, riders) => {
  const { add, warnings } = await start(riders);
  expect([(await add('a')).frame.me.position, (await add('b')).frame.me.position]).toEqual([THERE, THERE]);
  expect(warnings()).toEqual([expect.stringContaining(`spawns.1, [${riders.spawns[1].join(', ')}]`)]);
});

test('a rider who is out is refused with the cause, and only a stopped one can be teleported', async () => {
  const { engine, add } = await start();
  const { riders, players } = engine;
  for (const id of ['shot', 'stopped']) await add(id, HERE);
  riders.damage('shot', 100);
  players.set('stopped', { alive: false });
  const out = (words) => ({ ok: false, reason: 'not_alive', message: expect.stringContaining(words) });
  const tryAll = (id) => [riders.heal(id, 1), riders.damage(id, 1), riders.teleport(id, THERE)];
  expect(tryAll('shot')).toEqual(Array(3).fill(out('eliminated')));
  expect(tryAll('stopped')).toEqual([out('alive: false'), out('alive: false'), { ok: true }]);
  expect(riders.all().map(({ position }) => position)).toEqual([HERE, THERE]);
});

test.each([{ weaponKinds: {} }, { weapons: [HERE] }, { scaleHit: () => 1 }, { hitMarginMetres: 1 }])(
  'the setting %o warns if combat is left out',
  async (setting) => {
    const warningsWith = async (combat) => (await start({ ...setting, combat })).engine.warnings;
    expect(await warningsWith()).toEqual([expect.stringContaining(`${Object.keys(setting)} does nothing`)]);
    expect([await warningsWith(true), await warningsWith(false)]).toEqual([[], []]);
  },
);

test('a place in the wrong form, or arguments in the wrong order, are told the right one', async () => {
  const place = { x: 0, y: -20, z: 0 };
  const { engine, add, errors } = await start({ chooseSpawn: ({ id }) => (id === 'p' ? place : [0, 0, 14]) });
  const { ride } = await add('p');
  await add('q');
  expect(errors()).toEqual([
    expect.stringMatching(/\[x, y, z\].*gave an object/),
    expect.stringMatching(/\[0, 0, 14\] for "q".*empty shaft/),
  ]);
  expect(engine.riders.teleport('p', place).message).toContain('[x, y, z]');
  expect(() => ride.update({ fire: place })).toThrow('"fire" must be the array [x, y, z]');
  expect(() => ride.update({ fire: [0, NaN, 0] })).toThrow('"fire" is NaN');
  expect(() => ride.pick(place, [1, 0, 0], 5)).toThrow('origin must be the array');
  expect(() => ride.pick(HERE, place, 5)).toThrow('direction must be the array');
  for (const call of ['inDoorway', 'doorwayPush'])
    expect(() => engine.cabins[call]('A', place)).toThrow('point must be the array');
  for (const level of [{}, null]) expect(() => engine.riders.setLevel(1, level)).toThrow('the level first');
});
