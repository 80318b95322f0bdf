import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createEngine } from '../../../server/engine';
import { connect } from '../../../web/client';
import { joinRide } from '../../../web/riders';
import { cases, mutateValue } from '../../fuzz/mutate';
import { VirtualClock } from '../../support/virtualClock';

const FLOORS = { count: 10, spacing: 3.5 };
const BUILDING = {
  lifts: [
    { id: 'A', floors: FLOORS },
    { id: 'B', floors: FLOORS, bank: 'main', shaft: { base: [8, 0, 0] } },
    { id: 'doomed', floors: FLOORS, shaft: { base: [16, 0, 0] } },
  ],
  compartments: [{ id: 'van', position: [30, 0, 0] }],
};

async function start(options = {}, time = 0) {
  const clock = new VirtualClock(time);
  const engine = await createEngine({ building: BUILDING, clock, ...options });
  onTestFinished(() => engine.close());
  async function join() {
    const client = await connect(() => engine.open(), { clock });
    onTestFinished(() => client.close());
    return client;
  }
  const scope = engine.scope('game');
  return {
    engine,
    clock,
    scope,
    join,
    view: () => [scope.all(), scope.compartments.all(), engine.players.all()],
  };
}

async function busyGame() {
  const game = await start();
  const operator = await game.join();
  game.engine.players.set('p', { position: [1, 2, 3], bucket: 4, alive: false });
  const { id } = await game.scope.adopt({ engineEntity: '0xAB', position: [50, 0, 0], floorCount: 5 });
  for (const command of [
    { do: 'retune', profile: 'default', values: { doorDwellMs: 500 } },
    { do: 'remove', lift: 'doomed' },
    { do: 'goto', lift: 'A', floor: 9 },
    { do: 'goto', lift: id, floor: 4, travelMs: 9000 },
    { do: 'hall', bank: 'main', floor: 7, direction: 'down' },
    { do: 'toggle', compartment: 'van' },
  ])
    expect(await operator.command(command)).toEqual({ ok: true });
  game.clock.advance(1500);
  return game;
}

test.each([-5e6, 5e9])(
  'a save goes on from its instant in mid-trip, on a clock that reads %i',
  async (time) => {
    const first = await busyGame();
    const saved = first.engine.save();
    expect(JSON.parse(JSON.stringify(saved))).toStrictEqual(saved);
    const second = await start({ saved }, time);
    // A save of a loaded game is whole too.
    const third = await start({ saved: second.engine.save() });
    expect(second.scope.all().map(({ state }) => state)).toEqual(['moving', 'moving', 'moving']);
    for (let step = 0; step < 30; step++) {
      expect([second.view(), third.view()]).toEqual([first.view(), first.view()]);
      for (const { clock } of [first, second, third]) clock.advance(500);
    }
    expect(Object.isFrozen(saved.lifts[0].info)).toBe(false);
  },
);

test('a save of format 1 opens', async () => {
  const saved = JSON.parse(readFileSync(new URL('format-1.save.json', import.meta.url), 'utf8'));
  const [loaded, played] = [await start({ saved }), await busyGame()];
  expect(loaded.view()).toEqual(played.view());
});

test.each([
  ['an operator', undefined],
  ['a player', () => ({ id: 'me', role: 'player' })],
])('%s who rides in a moving cabin is still in it, however late it joins again', async (_, authenticate) => {
  const options = { authenticate, riders: { spawns: [[0.5, 0.25, 0]] } };
  const first = await start(options);
  await joinRide(await first.join());
  await first.scope.goTo('A', 9);
  first.clock.advance(3000);
  const waiting = await start({ ...options, saved: first.engine.save() });
  const second = await start({ ...options, saved: waiting.engine.save() });
  second.clock.advance(2000);
  const { me } = (await joinRide(await second.join())).update();
  expect(me).toMatchObject({ lift: 'A', position: [0.5, 0.25, expect.closeTo(17.1875, 6)] });
  expect(second.engine.players.all()).toHaveLength(1);
});

test.each([
  ['JSON.parse it', (saved) => JSON.stringify(saved), 'JSON.parse'],
  ['another file', () => BUILDING, 'not a Hoistway save'],
  ['a newer one', (saved) => ({ ...saved, version: 2 }), 'newer Hoistway: its format is 2'],
  ['an earlier time', (saved) => ({ ...saved, time: -1000 }), 'the times of "A" do not fit'],
  [
    'a late deadline',
    (saved) => ((saved.lifts[0].record.dueAt = 1e15), saved),
    'the times of "A" do not fit',
  ],
  ['a lost field', (saved) => (delete saved.lifts[0].record.leg, saved), 'damaged: lifts.0.record.leg'],
  [
    'a floor that is not there',
    (saved) => ((saved.lifts[0].record.target = 77), saved),
    'lift "A" does not fit',
  ],
  ['a speed of 0', (saved) => ((saved.lifts[0].record.leg.law.cruiseSpeed = 0), saved), 'cruiseSpeed'],
  ['an endless shaft', (saved) => ((saved.lifts[0].info.shaft.length = 1e300), saved), 'length'],
  ['a lift twice', (saved) => (saved.lifts.push(saved.lifts[0]), saved), '"A" twice'],
])('a bad save is refused with its cause: %s', async (_, damage, cause) => {
  const saved = damage((await busyGame()).engine.save());
  await expect(start({ saved })).rejects.toThrow(cause);
});

test('no damage to a save gets past as a crash, or as a number that is not finite', async () => {
  const whole = (await busyGame()).engine.save();
  for (const random of cases(150)) {
    const game = await start({ saved: mutateValue(random, structuredClone(whole)) }).catch((error) => error);
    if (game instanceof Error) expect(game.name, game.stack).toBe('InputError');
    else
      for (const ms of [0, 2000, 60_000]) {
        game.clock.advance(ms);
        expect(game.scope.all().every(({ height }) => Number.isFinite(height))).toBe(true);
      }
  }
});

test.each([
  ['building must be an object', { building: 'tower.yaml' }],
  ['"port" is not a known key', { port: 80 }],
  ['Did you mean "saved"?', { save: {} }],
])('createEngine says: %s', async (message, options) => {
  await expect(createEngine(options)).rejects.toThrow(message);
});

test('lifts that a scope has named or defined are in the save, and stay its own', async () => {
  const game = await start();
  const east = { id: 'east', position: [50, 0, 0], floorCount: 5 };
  await game.scope.adopt(east);
  await game.scope.command({ do: 'define', definition: { id: 'west', floors: FLOORS } });
  for (const id of ['east', 'west']) expect(await game.scope.goTo(id, 4)).toEqual({ ok: true });
  game.clock.advance(1000);
  const loaded = await start({ saved: JSON.parse(JSON.stringify(game.engine.save())) });
  expect(await loaded.scope.adopt(east)).toEqual({ ok: true, id: 'east' });
  for (const id of ['east', 'west']) expect(loaded.scope.get(id)).toEqual(game.scope.get(id));
});
